name: mvapich2
version: 2.3.7
summary: The MVAPICH2 implementation of the Message Passing Interface, for InfiniBand
license: BSD-3-Clause
url: https://mvapich.cse.ohio-state.edu
group: mpi-families
level: compiler
sources:
  - url: https://mvapich.cse.ohio-state.edu/download/mvapich/mv2/mvapich2-{{version}}.tar.gz
    sha256: c39a4492f4be50df6100785748ba2894e23ce450a94128181d516da5757751ae
supplies_mpi: mvapich2
only: arch == x86_64
uses: {package: prun, for: run}
build_requires: [bison, libibmad-devel, m4, rdma-core-devel, zlib-devel]
build:
  system: autotools
  env:
    - {if: compiler >= gnu12, then: FFLAGS=-fallow-argument-mismatch}
    - {if: strict_c, then: CFLAGS=$CFLAGS -Wno-error=incompatible-pointer-types}
  args:
    - --with-device=ch3:mrail
    - --enable-fast=O3
    - --disable-ibv-dlopen
    - {if: compiler == intel, then: --disable-wrapper-rpath}
docs: [COPYRIGHT, README]
tests: mpiname -a
