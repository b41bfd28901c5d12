name: scalasca
version: 2.6.1
summary: Finds wait states in the traces of parallel programs
description: |
  Scalasca replays the event traces that Score-P records, in parallel, to show
  where processes wait for each other and what delayed them.
license: BSD-3-Clause
url: https://www.scalasca.org
group: perf-tools
level: mpi
sources:
  - url: https://apps.fz-juelich.de/scalasca/releases/scalasca/{{major_minor}}/dist/scalasca-{{version}}.tar.gz
    sha256: a0dbc3de82a6c0fe598de9e340513cff2882c199410a632d3a7f073ba921c7e7
uses:
  - cubew >= 4.8
  - otf2 >= 3.0
  - {package: scorep >= 1.2, for: module}
  - {package: cubelib >= 4.4, for: run}
build_requires: [gcc-c++, which, zlib-devel]
build:
  system: autotools
  args:
    - --with-platform=linux
    - if: compiler == intel
      then: [--with-nocross-compiler-suite=oneapi, CXXFLAGS=$CXXFLAGS -Wno-unknown-pragmas]
    - {if: compiler == llvm, then: --with-nocross-compiler-suite=clang}
    - {if: compiler == arm, then: [CC=$CC, CXX=$CXX]}
    - {if: mpi == openmpi, then: --with-mpi=openmpi}
    - {if: "mpi in [mpich, mvapich]", then: --with-mpi=mpich3}
    - {if: mpi == impi, then: --with-mpi=intel3}
docs: [COPYING, README]
tests:
  - scalasca -V
