name: petsc
version: 3.18.1
summary: Scalable solvers for partial differential equations
description: |
  PETSc has distributed vectors and matrices, and linear, nonlinear and
  time-stepping solvers on them, for programs in C, C++ and Fortran.
license: BSD-2-Clause
url: https://petsc.org
group: parallel-libs
level: mpi
sources:
  - url: https://web.cels.anl.gov/projects/petsc/download/release-snapshots/petsc-{{version}}.tar.gz
    sha256: 02f5979a22f5961bb775d527f8450db77bc6a8d2541f3b05fb586829b82e9bc8
uses:
  - phdf5
  - {if: compiler != intel, then: scalapack}
  - {if: not vendor_blas, then: openblas}
build_requires: [glibc-langpack-en, make, openssh-clients, python3-devel, zlib-devel]
build:
  system: script
  args:
    - --with-debugging=0
    - --with-shared-libraries
    - --with-cc=mpicc
    - --with-cxx=mpicxx
    - --with-fc=mpif90
    - --with-hdf5-dir=$HDF5_DIR
    - COPTFLAGS=$CFLAGS
    - CXXOPTFLAGS=$CXXFLAGS
    - {if: compiler == gnu, then: FOPTFLAGS=$FCFLAGS -ffree-line-length-none, else: FOPTFLAGS=$FCFLAGS}
    - {if: compiler == intel, then: --with-blaslapack-dir=$MKLROOT, else: --with-scalapack-dir=$SCALAPACK_DIR}
    - {if: compiler == arm, then: --with-blaslapack-lib=$ARMPL_LIBRARIES/libarmpl.so}
    - {if: not vendor_blas, then: --with-blaslapack-lib=$OPENBLAS_LIB/libopenblas.so}
  configure: python3 configure --prefix={{prefix}} "${args[@]}"
  compile: make
  install:
    - make install DESTDIR={{destdir}}
    - grep -rlZ '^#!.*env python$' {{staged}} | xargs -0r sed -i '1s|env python$|python3|'
    - why: Its own modulefile puts a folder on PATH that it does not install.
      then: rm -r {{staged}}/lib/petsc/conf/modules
docs: LICENSE
tests: |
  cat >sum.c <<END
  #include <petscvec.h>
  int main(void) {
      Vec v; PetscScalar sum;
      return PetscInitializeNoArguments() || VecCreateMPI(PETSC_COMM_WORLD, 5, PETSC_DECIDE, &v) ||
          VecSet(v, 2) || VecSum(v, &sum) || PetscFinalize() || sum != 20;
  }
  END
  mpicc sum.c -I$PETSC_INC -L$PETSC_LIB -lpetsc
  mpiexec -n 2 ./a.out
