name: hdf5
version: 1.14.5
summary: Library and file format for large scientific data sets
description: |
  HDF5 keeps arrays and their metadata in one portable, hierarchical file. This
  package has the C and Fortran libraries, and tools such as h5dump.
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
tests:
  - |
    cat >write.f90 <<END
    use hdf5; use h5lt
    integer(hid_t) file
    call h5open_f(i); call h5fcreate_f("a.h5", H5F_ACC_TRUNC_F, file, i)
    call h5ltmake_dataset_int_f(file, "n", 1, [2_hsize_t], [10, 11], i); call h5fclose_f(file, i)
    end
    END
    $(ls $HDF5_BIN/h5*fc) -shlib write.f90
    ./a.out
    h5dump a.h5 | grep '10, 11'
  - if: mpi
    then: |
      cat >share.c <<END
      #include <hdf5.h>
      int main(void) {
          MPI_Init(0, 0);
          hid_t access = H5Pcreate(H5P_FILE_ACCESS);
          return H5Pset_fapl_mpio(access, MPI_COMM_WORLD, MPI_INFO_NULL) ||
              H5Fclose(H5Fcreate("a.h5", H5F_ACC_EXCL, H5P_DEFAULT, access)) || MPI_Finalize();
      }
      END
      h5pcc -shlib share.c
      mpiexec -n 2 ./a.out
variants:
  phdf5: {level: mpi}
