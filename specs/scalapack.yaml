name: scalapack
version: 2.2.0
summary: Dense linear algebra on distributed memory
description: |
  ScaLAPACK solves linear systems, least squares and eigenvalue problems for
  dense matrices that are spread over the ranks of an MPI program.
license: BSD-3-Clause
url: https://www.netlib.org/scalapack/
group: parallel-libs
level: mpi
sources:
  - url: https://github.com/Reference-ScaLAPACK/scalapack/archive/refs/tags/v{{version}}.tar.gz
    file: scalapack-{{version}}.tar.gz
    sha256: 8862fc9673acf5f87a474aaa71cd74ae27e9bbeee475dbd7292cec5b8bcbdcf3
uses: {if: not vendor_blas, then: openblas}
build:
  system: cmake
  env:
    - {if: strict_c, then: CFLAGS=$CFLAGS -std=gnu89}
    - {if: compiler >= gnu12, then: FFLAGS=$FCFLAGS -fallow-argument-mismatch}
  args:
    - -DBUILD_SHARED_LIBS=ON
    - -DSCALAPACK_BUILD_TESTS=OFF
    - {if: not vendor_blas, then: -DLAPACK_LIBRARIES=$OPENBLAS_LIB/libopenblas.so}
    - {if: compiler == intel, then: -DBLA_VENDOR=Intel10_64lp_seq}
    - {if: compiler == arm, then: -DLAPACK_LIBRARIES=$ARMPL_LIBRARIES/libarmpl.so}
docs: LICENSE
tests: |
  cat >norm.f90 <<END
  integer layout(9); real a(2, 4), work(9)
  call sl_init(n, 2, 1); call descinit(layout, 4, 4, 2, 2, 0, 0, n, 2, i); a = 1
  if (abs(pslange("F", 4, 4, a, 1, 1, layout, work) - 4) > 1e-5) error stop
  call blacs_exit(0); end
  END
  mpif90 norm.f90 -L$SCALAPACK_LIB -lscalapack
  mpiexec -n 2 ./a.out
