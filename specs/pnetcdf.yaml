name: pnetcdf
version: 1.12.3
summary: Parallel I/O on files in the classic netCDF formats
description: |
  PnetCDF lets all ranks of an MPI program read and write one file of the CDF-1,
  CDF-2 or CDF-5 format, through MPI-IO.
license: NetCDF
url: https://parallel-netcdf.github.io
group: io-libs
level: mpi
sources:
  - url: https://parallel-netcdf.github.io/Release/pnetcdf-{{version}}.tar.gz
    sha256: 439e359d09bb93d0e58a6e3f928f39c2eae965b6c97f64e67cd42220d6034f77
build_requires: [m4, zlib-devel]
build:
  system: autotools
  args: [--enable-shared, --disable-static, MPICC=mpicc, MPICXX=mpicxx, MPIF77=mpif90, MPIF90=mpif90]
docs: COPYRIGHT
tests: |
  cat >share.c <<END
  #include <pnetcdf.h>
  int main(void) {
      int file, cells;
      return MPI_Init(0, 0) || ncmpi_create(MPI_COMM_WORLD, "a.nc", 0, MPI_INFO_NULL, &file) ||
          ncmpi_def_dim(file, "cells", 11, &cells) || ncmpi_close(file) || MPI_Finalize();
  }
  END
  mpicc share.c -I$PNETCDF_INC -L$PNETCDF_LIB -lpnetcdf
  mpiexec -n 2 ./a.out
  ncmpidump a.nc | grep 'cells = 11'
