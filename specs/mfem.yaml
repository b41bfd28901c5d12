name: mfem
version: 4.4
summary: Finite element methods in C++, of any order and over MPI
description: |
  MFEM has the meshes, finite element spaces and operators with which to solve
  partial differential equations. Its parallel solvers are hypre's and PETSc's.
license: BSD-3-Clause
url: https://mfem.org
group: parallel-libs
level: mpi
sources:
  - url: https://bit.ly/mfem-{{version_dashes}}
    file: mfem-{{version}}.tar.gz
    sha256: 37250dbef6e97b16dc9ab50973e8d68bc165bb4afcdaf91b3b72c8972c87deef
upstream: {git: "https://github.com/mfem/mfem"}
switches: {netcdf: true, petsc: true}
uses:
  - hypre
  - metis
  - superlu_dist
  - {if: with(netcdf), then: netcdf}
  - {if: with(petsc), then: petsc >= 3.12.0}
build:
  system: cmake
  env: {why: It counts on headers that GCC 13 no longer includes., then: CXXFLAGS=$CXXFLAGS -include cstdint}
  args:
    - -DBUILD_SHARED_LIBS=ON
    - -DMFEM_USE_MPI=ON
    - -DHYPRE_DIR=$HYPRE_DIR
    - -DMETIS_DIR=$METIS_DIR
    - -DMFEM_USE_SUPERLU=ON
    - -DSuperLUDist_DIR=$SUPERLU_DIST_DIR
    - -DSuperLUDist_REQUIRED_PACKAGES=MPI
    - {if: with(netcdf), then: [-DMFEM_USE_NETCDF=ON, -DNETCDF_DIR=$NETCDF_DIR, -DHDF5_DIR=$HDF5_DIR]}
    - {if: with(petsc), then: [-DMFEM_USE_PETSC=ON, -DPETSC_DIR=$PETSC_DIR, -DPETSC_ARCH=, -DPETSC_EXECUTABLE_RUNS=ON]}
docs: [LICENSE, NOTICE]
tests: |
  cat >count.cpp <<END
  #include <mfem.hpp>
  using namespace mfem;
  int main() {
      MPI_Session mpi; Mesh whole = Mesh::MakeCartesian2D(4, 4, Element::QUADRILATERAL);
      ParMesh mesh(MPI_COMM_WORLD, whole); H1_FECollection linear(1, 2);
      return ParFiniteElementSpace(&mesh, &linear).GlobalTrueVSize() != 25;
  }
  END
  mpicxx -include cstdint count.cpp -I$MFEM_INC -I$HYPRE_INC ${PETSC_INC:+-I$PETSC_INC} ${NETCDF_INC:+-I$NETCDF_INC} \
    -L$MFEM_LIB -lmfem -L$HYPRE_LIB -lHYPRE
  mpiexec -n 2 ./a.out
