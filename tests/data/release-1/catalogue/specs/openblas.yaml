name: openblas
version: 0.3.28
summary: Optimised BLAS and LAPACK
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
  after_install: rm -f {{staged}}/lib/*.a
module: {family: openblas}
docs: LICENSE
tests: test -e "$OPENBLAS_LIB/libopenblas.so"
