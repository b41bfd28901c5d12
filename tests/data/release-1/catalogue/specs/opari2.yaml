name: opari2
version: 2.0.8
summary: Source-to-source instrumenter for OpenMP programs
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
  args:
    - --with-platform=linux
    - {if: compiler == intel, then: --with-compiler-suite=oneapi}
    - {if: compiler == llvm, then: --with-compiler-suite=clang}
    - {if: compiler == arm, then: [CC=$CC, CXX=$CXX]}
docs: [COPYING, README]
tests:
  - opari2-config --version
