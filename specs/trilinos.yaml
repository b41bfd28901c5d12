name: trilinos
version: 16.0.0
summary: Distributed linear algebra, solvers and preconditioners in C++
description: |
  Trilinos is a collection of libraries for large simulations. This build has
  its linear algebra, its linear, nonlinear and eigenvalue solvers, and Zoltan.
license: BSD-3-Clause AND LGPL-2.1-or-later
url: https://trilinos.github.io
group: parallel-libs
level: mpi
sources:
  - url: https://github.com/trilinos/Trilinos/archive/refs/tags/trilinos-release-{{version_dashes}}.tar.gz
    sha256: 46bfc40419ed2aa2db38c144fb8e61d4aa8170eaa654a88d833ba6b92903f309
source_dir: Trilinos-trilinos-release-{{version_dashes}}
uses:
  - {package: cmake >= 3.23, for: build}
  - {if: not vendor_blas, then: openblas}
build_requires: [perl, python3]
build:
  system: cmake
  env: [CC=mpicc, CXX=mpicxx, FC=mpif90, CXXFLAGS=$CXXFLAGS -include cstdint]
  before_configure:
    - {if: not vendor_blas, then: blas=$OPENBLAS_LIB/libopenblas.so}
    - {if: compiler == intel, then: blas=$MKLROOT/lib/intel64/libmkl_rt.so}
    - {if: compiler == arm, then: blas=$ARMPL_LIBRARIES/libarmpl.so}
  args:
    - -DBUILD_SHARED_LIBS=ON
    - -DTPL_ENABLE_MPI=ON
    - -DTPL_BLAS_LIBRARIES=$blas
    - -DTPL_LAPACK_LIBRARIES=$blas
    - -DTrilinos_ENABLE_OpenMP=ON
    - -DTrilinos_ENABLE_ALL_OPTIONAL_PACKAGES=OFF
    - {why: Epetra and Tpetra differ in the type of an index., then: [-DXpetra_ENABLE_Epetra=OFF, -DMueLu_ENABLE_Epetra=OFF]}
    - '"-DTrilinos_ENABLE_"{Amesos2,Anasazi,AztecOO,Belos,Epetra,Ifpack2,ML,MueLu,NOX,Sacado,Tpetra,Zoltan}=ON'
docs: [LICENSE, Copyright.txt]
tests: |
  cat >norm.cpp <<END
  #include <Epetra_Map.h>
  #include <Epetra_MpiComm.h>
  #include <Epetra_Vector.h>
  int main() {
      MPI_Init(0, 0); double sum;
      { Epetra_MpiComm all(MPI_COMM_WORLD); Epetra_Vector v(Epetra_Map(10, 0, all)); v.PutScalar(2), v.Norm1(&sum); }
      return MPI_Finalize() || sum != 20;
  }
  END
  mpicxx norm.cpp -I$TRILINOS_INC -L$TRILINOS_LIB -lepetra
  mpiexec -n 2 ./a.out
