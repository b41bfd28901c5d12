name: superlu_dist
version: 6.4.0
summary: Direct solver for sparse linear systems on distributed memory
description: |
  SuperLU_DIST factors a sparse, unsymmetric matrix over MPI and OpenMP. This
  build orders the matrix with METIS, or in parallel with PT-Scotch.
license: BSD-3-Clause
url: https://portal.nersc.gov/project/sparse/superlu/
group: parallel-libs
level: mpi
sources:
  - url: https://github.com/xiaoyeli/superlu_dist/archive/v{{version}}.tar.gz
    file: superlu_dist-{{version}}.tar.gz
    sha256: cb9c0b2ba4c28e5ed5817718ba19ae1dd63ccd30bc44c8b8252b54f5f04a44cc
uses: [metis, ptscotch, {if: not vendor_blas, then: openblas}]
build:
  system: cmake
  env:
    - CC=mpicc
    - CXX=mpicxx
    - {if: strict_c, then: CFLAGS=$CFLAGS -Wno-error=implicit-int -Wno-error=implicit-function-declaration -Wno-error=incompatible-pointer-types}
  args:
    - -DBUILD_SHARED_LIBS=ON
    - -DBUILD_STATIC_LIBS=OFF
    - -Denable_tests=OFF
    - -Denable_examples=OFF
    - -DTPL_PARMETIS_INCLUDE_DIRS=$PTSCOTCH_INC;$METIS_INC
    - -DTPL_PARMETIS_LIBRARIES=-L$METIS_LIB -lmetis -L$PTSCOTCH_LIB -lptscotchparmetisv3 -Wl,--no-as-needed -lptscotcherr
    - {if: not vendor_blas, then: [-DTPL_BLAS_LIBRARIES=$OPENBLAS_LIB/libopenblas.so, -DTPL_LAPACK_LIBRARIES=$OPENBLAS_LIB/libopenblas.so]}
docs: License.txt
tests: |
  cat >solve.c <<END
  #include <superlu_ddefs.h>
  int main(void) {
      double a[] = {2, 4}, b[] = {2, 8}, error; int at[] = {0, 1, 2}, rows[] = {0, 1}, failed;
      gridinfo_t grid; SuperMatrix A; superlu_dist_options_t options; dScalePermstruct_t order; dLUstruct_t LU; SuperLUStat_t counts;
      MPI_Init(0, 0), superlu_gridinit(MPI_COMM_WORLD, 1, 2, &grid);
      dCreate_CompCol_Matrix_dist(&A, 2, 2, 2, a, rows, at, SLU_NC, SLU_D, SLU_GE);
      set_default_options_dist(&options), dScalePermstructInit(2, 2, &order), dLUstructInit(2, &LU), PStatInit(&counts);
      pdgssvx_ABglobal(&options, &A, &order, b, 2, 1, &grid, &LU, &error, &counts, &failed);
      return MPI_Finalize() || failed || (int)(10 * b[0] + b[1] + .5) != 12;
  }
  END
  mpicc solve.c -I$SUPERLU_DIST_INC -L$SUPERLU_DIST_LIB -lsuperlu_dist
  mpiexec -n 2 ./a.out
