name: opencoarrays
version: 2.10.2
summary: Runs gfortran's coarrays over MPI
description: |
  OpenCoarrays is the library behind a parallel coarray program of gfortran's.
  Compile one with caf, and start it with cafrun.
license: BSD-3-Clause
url: http://www.opencoarrays.org
group: parallel-libs
level: mpi
# This release predates the calls that gfortran 15 makes.
only: compiler < gnu15
sources:
  - url: https://github.com/sourceryinstitute/OpenCoarrays/releases/download/{{version}}/OpenCoarrays-{{version}}.tar.gz
    sha256: e13f0dc54b966b0113deed7f407514d131990982ad0fe4dea6b986911d26890c
source_dir: OpenCoarrays-{{version}}
build:
  system: cmake
  after_prep: {why: Only its tests are in there., then: ": > src/tests/CMakeLists.txt"}
  keep_static: true
docs: LICENSE
tests: |
  echo 'integer :: n[*]; n = this_image(); sync all; if (n[1] + n[2] /= 3) error stop; end' >sum.f90
  caf sum.f90
  cafrun -n 2 ./a.out
