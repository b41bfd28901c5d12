name: superlu
version: 7.0.0
summary: Direct solver for sparse linear systems
description: |
  SuperLU factors a sparse, unsymmetric matrix by Gaussian elimination with
  partial pivoting. This is the version for one process.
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
tests: |
  cat >solve.c <<END
  #include <slu_ddefs.h>
  int main(void) {
      double a[] = {2, 4}, b[] = {2, 8}; int at[] = {0, 1, 2}, columns[2], rows[2], failed;
      SuperMatrix A, B, L, U; superlu_options_t options; SuperLUStat_t counts;
      dCreate_CompCol_Matrix(&A, 2, 2, 2, a, at, at, SLU_NC, SLU_D, SLU_GE);
      dCreate_Dense_Matrix(&B, 2, 1, b, 2, SLU_DN, SLU_D, SLU_GE);
      set_default_options(&options), StatInit(&counts);
      dgssv(&options, &A, columns, rows, &L, &U, &B, &counts, &failed);
      return failed || b[0] != 1 || b[1] != 2;
  }
  END
  $CC solve.c -I$SUPERLU_INC -L$SUPERLU_LIB -lsuperlu
  ./a.out
