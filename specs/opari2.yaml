name: opari2
version: 2.0.8
summary: Source-to-source instrumenter for OpenMP programs
description: |
  OPARI2 rewrites the OpenMP directives of C, C++ and Fortran source so that
  they call a measurement library. Score-P uses it to trace threads.
license: BSD-3-Clause
url: https://www.score-p.org
group: serial-libs
level: compiler
sources:
  - url: https://perftools.pages.jsc.fz-juelich.de/cicd/opari2/tags/opari2-{{version}}/opari2-{{version}}.tar.gz
    sha256: 196e59a2a625e6c795a6124c61e784bad142f9f38df0b4fa4d435ba9b9c19721
build_requires: [file, gcc-c++, which]
build:
  system: autotools
  self_test: true
  args:
    - --with-platform=linux
    - why: Its configure takes compilers and flags as arguments only.
      then: [CC=$CC, CXX=$CXX, CFLAGS=$CFLAGS, CXXFLAGS=$CXXFLAGS, F77=$F77, FC=$FC, FFLAGS=$F77FLAGS, FCFLAGS=$FCFLAGS]
    - {if: compiler == intel, then: --with-compiler-suite=oneapi}
docs: [COPYING, ChangeLog, OPEN_ISSUES, README]
tests: |
  printf '%s\n' 'int begun; int main(void) {' '#pragma omp parallel num_threads(3)' '{}' 'return begun != 3; }' >region.c
  echo 'extern _Atomic int begun; void POMP2_Parallel_begin(void) { begun++; }' >measure.c
  printf 'void POMP2_%s(void) {}\n' Assign_handle Parallel_{fork,end,join} Implicit_barrier_{enter,exit} >>measure.c
  opari2 region.c instrumented.c
  $CC -fopenmp instrumented.c measure.c -I. $(opari2-config --cflags)
  ./a.out
