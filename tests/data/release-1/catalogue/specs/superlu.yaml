name: superlu
version: 7.0.0
summary: Direct solver for sparse linear systems
license: BSD-3-Clause
url: https://portal.nersc.gov/project/sparse/superlu/
group: serial-libs
level: compiler
sources:
  - url: https://github.com/xiaoyeli/superlu/archive/refs/tags/v{{version}}.tar.gz
    file: superlu-{{version}}.tar.gz
    sha256: d7b91d4e0bb52644ca74c1a4dd466a694ddf1244a7bbf93cb453e8ca1f6527eb
uses: {if: not vendor_blas, then: openblas}
build:
  system: cmake
  env: {if: strict_c, then: CFLAGS=$CFLAGS -Wno-error=implicit-int -Wno-error=implicit-function-declaration}
  args:
    - -DBUILD_SHARED_LIBS=ON
    - -Denable_tests=OFF
    - -Denable_examples=OFF
    - {if: not vendor_blas, then: -DTPL_BLAS_LIBRARIES=$OPENBLAS_LIB/libopenblas.so}
docs: README
tests: test -e "$SUPERLU_LIB/libsuperlu.so"
