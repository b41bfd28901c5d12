name: slepc
version: 3.18.0
summary: Eigenvalue solvers for large sparse problems, on PETSc
description: |
  SLEPc computes some of the eigenvalues or singular values of a large sparse
  matrix, with PETSc's data structures and solvers.
license: BSD-2-Clause
url: https://slepc.upv.es
group: parallel-libs
level: mpi
sources:
  - url: https://slepc.upv.es/download/distrib/slepc-{{version}}.tar.gz
    sha256: 18af535d979a646363df01f407c75f0e3b0dd97b3fdeb20dca25b30cd89239ee
uses: [petsc, {if: not vendor_blas, then: {package: openblas, for: [build, run]}}]
build_requires: [make, python3]
build:
  system: script
  env: SLEPC_DIR=$PWD
  configure: python3 configure --prefix={{prefix}}
  compile: make
  install:
    - make install DESTDIR={{destdir}}
    - grep -rlZ '^#!.*env python$' {{staged}} | xargs -0r sed -i '1s|env python$|python3|'
docs: LICENSE.md
tests: |
  cat >largest.c <<END
  #include <slepceps.h>
  int main(void) {
      Mat a; EPS e; PetscScalar found, values[] = {2, 1, 1, 2};
      return SlepcInitializeNoArguments() || MatCreateSeqDense(PETSC_COMM_SELF, 2, 2, values, &a) ||
          EPSCreate(PETSC_COMM_SELF, &e) || EPSSetOperators(e, a, 0) || EPSSolve(e) ||
          EPSGetEigenvalue(e, 0, &found, 0) || SlepcFinalize() || fabs(found - 3) > 1e-6;
  }
  END
  mpicc largest.c -I$SLEPC_INC -I$PETSC_INC -L$SLEPC_LIB -L$PETSC_LIB -lslepc -lpetsc
  mpiexec -n 1 ./a.out
