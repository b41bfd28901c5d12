name: hypre
version: 2.18.1
summary: Multigrid solvers and preconditioners for sparse linear systems
description: |
  hypre solves large sparse linear systems over MPI, on structured and
  unstructured grids. Its best-known method is BoomerAMG.
license: Apache-2.0 OR MIT
url: https://github.com/hypre-space/hypre
group: parallel-libs
level: mpi
sources:
  - url: https://github.com/hypre-space/hypre/archive/v{{version}}.tar.gz
    file: hypre-{{version}}.tar.gz
    sha256: 220f9c4ad024e815add8dad8950eaa2d8f4f231104788cf2a3c5d9da8f94ba6e
uses: [superlu, {if: not vendor_blas, then: openblas}]
build:
  system: autotools
  dir: src
  env: [CC=mpicc, CXX=mpicxx, FC=mpif90]
  before_configure:
    - {if: not vendor_blas, then: blas="-L$OPENBLAS_LIB -lopenblas"}
    - {if: compiler == intel, then: blas=-qmkl=sequential}
    - {if: compiler == arm, then: blas=-armpl}
  args:
    - why: Its config.guess may not know the processor, and its configure fails on --build alone.
      then: ["--build={{arch}}-unknown-linux-gnu", "--host={{arch}}-unknown-linux-gnu"]
    - --enable-shared
    - --with-blas-lib=$blas
    - --with-lapack-lib=$blas
    - --with-superlu-include=$SUPERLU_INC
    - --with-superlu-lib=-L$SUPERLU_LIB -lsuperlu
  install_args:
    why: It ignores DESTDIR.
    then:
      - HYPRE_INSTALL_DIR={{staged}}
      - HYPRE_LIB_INSTALL={{staged}}/lib
      - HYPRE_INC_INSTALL={{staged}}/include
docs: [COPYRIGHT, LICENSE-APACHE, LICENSE-MIT, NOTICE]
tests: |
  cat >norm.c <<END
  #include <HYPRE_parcsr_mv.h>
  int main(void) {
      HYPRE_ParVector v; double square;
      MPI_Init(0, 0), HYPRE_Init();
      HYPRE_ParVectorCreate(MPI_COMM_WORLD, 10, 0, &v), HYPRE_ParVectorInitialize(v);
      HYPRE_ParVectorSetConstantValues(v, 2), HYPRE_ParVectorInnerProd(v, v, &square);
      return MPI_Finalize() || square != 40;
  }
  END
  mpicc norm.c -I$HYPRE_INC -L$HYPRE_LIB -lHYPRE
  mpiexec -n 2 ./a.out
