name: openblas
version: 0.3.28
summary: Optimised BLAS and LAPACK
description: |
  OpenBLAS implements BLAS and LAPACK with kernels that are tuned for each kind
  of processor. This build runs its threads through OpenMP.
license: BSD-3-Clause
url: https://www.openblas.net
group: serial-libs
level: compiler
sources:
  - url: https://github.com/OpenMathLib/OpenBLAS/releases/download/v{{version}}/OpenBLAS-{{version}}.tar.gz
    sha256: f1003466ad074e9b0c8d421a204121100b0751c96fc6fcf3d1456bd12f8a00a1
source_dir: OpenBLAS-{{version}}
only: not vendor_blas
switches:
  every_cpu: {default: true, why: Off builds kernels for this machine's processor alone.}
build_requires: perl
build:
  system: make
  env:
    if: strict_c
    then: CFLAGS=$CFLAGS -Wno-error=incompatible-pointer-types -Wno-error=implicit-function-declaration
  args:
    - USE_THREAD=1
    - USE_OPENMP=1
    - NUM_THREADS=256
    - {if: arch == x86_64 and with(every_cpu), then: DYNAMIC_ARCH=1}
    - {if: arch == aarch64, then: TARGET=ARMV8}
  compile_args: {why: The default target runs its test suites too., then: shared}
  after_install: rm -f {{staged}}/lib/*.a
module: {family: openblas}
docs: LICENSE
tests: |
  echo 'real a(2, 2), b(2); integer p(2); a = reshape([2, 1, 1, 3], [2, 2]); b = [4, 7]
    call sgesv(2, 1, a, 2, p, b, 2, i); if (abs(b(1) - 1) + abs(b(2) - 2) > 1e-5) error stop; end' >solve.f90
  $FC solve.f90 -L$OPENBLAS_LIB -lopenblas
  ./a.out
