name: hdf5
version: 1.14.5
summary: Library and file format for large scientific data sets
license: BSD-3-Clause
url: https://www.hdfgroup.org/solutions/hdf5/
group: io-libs
level: compiler
sources:
  - url: https://github.com/HDFGroup/hdf5/archive/hdf5_{{version}}.tar.gz
    sha256: c83996dc79080a34e7b5244a1d5ea076abfd642ec12d7c25388e2fdd81d26350
source_dir: hdf5-hdf5_{{version}}
names: {variables: HDF5}
build_requires: ["perl(File::Compare)", "perl(File::Copy)", zlib-devel]
build:
  system: autotools
  env: {if: mpi, then: [CC=mpicc, CXX=mpicxx, FC=mpif90]}
  before_configure:
    if: mpi == impi and compiler == gnu
    why: Intel MPI has Fortran modules only for older releases of gfortran, and the newest will do.
    then: FCFLAGS+=" -I$(ls -dv $MPI_DIR/include/mpi/gfortran/* | tail -n 1)"
  args:
    - --disable-static
    - --disable-tests
    - --enable-fortran
    - {if: mpi, then: --enable-parallel, else: --enable-cxx}
module: {family: hdf5}
docs: COPYING
tests: h5dump --version
variants:
  phdf5: {level: mpi}
