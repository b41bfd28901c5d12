name: mvapich2
version: 2.3.7
summary: The MVAPICH2 implementation of the Message Passing Interface, for InfiniBand
description: |
  MVAPICH2 is an MPI library that derives from MPICH and drives InfiniBand
  adapters directly. It comes with compiler wrappers and a launcher.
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
tests: |
  cat >sum.f90 <<END
  use mpi
  call MPI_Init(ierror)
  call MPI_Allreduce(1, n, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, ierror)
  call MPI_Finalize(ierror)
  if (n /= 2) error stop
  end
  END
  mpif90 sum.f90
  mpiexec -n 2 ./a.out
