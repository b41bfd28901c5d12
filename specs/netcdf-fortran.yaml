name: netcdf-fortran
version: 4.6.1
summary: Fortran library for the netCDF format of array data
description: |
  This library wraps the netCDF C library, so that Fortran 77 and Fortran 90
  programs can read and write netCDF files.
license: BSD-3-Clause
url: https://www.unidata.ucar.edu/software/netcdf/
group: io-libs
level: mpi
sources:
  - url: https://github.com/Unidata/netcdf-fortran/archive/v{{version}}.tar.gz
    file: netcdf-fortran-{{version}}.tar.gz
    sha256: 40b534e0c81b853081c67ccde095367bd8a5eead2ee883431331674e7aa9509f
uses:
  if: mpi
  then: [netcdf, {package: phdf5, for: build}]
  else: [netcdf-serial, {package: hdf5, for: build}]
build_requires: [bzip2-devel, libcurl-devel, libxml2-devel, m4, which, zlib-devel >= 1.2.5]
build:
  system: autotools
  env:
    - CPPFLAGS=-I$NETCDF_INC -I$HDF5_INC
    - LDFLAGS=-L$NETCDF_LIB -L$HDF5_LIB
    - {if: mpi, then: [CC=mpicc, FC=mpif90, F77=mpif90]}
  args: [--disable-static, --disable-zstandard-plugin]
  parallel: false
docs: COPYRIGHT
tests: |
  echo 'use netcdf; i = nf90_create("a.nc", NF90_NETCDF4, n); i = nf90_def_dim(n, "cells", 11, j); i = nf90_close(n); end' >write.f90
  $(nf-config --fc) write.f90 $(nf-config --fflags --flibs)
  ./a.out
  ncdump a.nc | grep 'cells = 11'
variants:
  netcdf-fortran-serial: {name: netcdf-fortran, level: compiler}
