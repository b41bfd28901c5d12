name: netcdf-cxx
version: 4.3.1
summary: C++ library for the netCDF format of array data
description: |
  These classes wrap the netCDF C library, so that C++ programs can read and
  write the groups, variables and attributes of netCDF-4 files.
license: BSD-3-Clause
url: https://www.unidata.ucar.edu/software/netcdf/
group: io-libs
level: mpi
sources:
  - url: https://github.com/Unidata/netcdf-cxx4/archive/v{{version}}.tar.gz
    file: netcdf-cxx4-{{version}}.tar.gz
    sha256: e3fe3d2ec06c1c2772555bf1208d220aab5fee186d04bd265219b0bc7a978edc
source_dir: netcdf-cxx4-{{version}}
uses:
  if: mpi
  then: [netcdf, {package: phdf5, for: build}]
  else: [netcdf-serial, {package: hdf5, for: build}]
build_requires: zlib-devel >= 1.2.5
build:
  system: autotools
  env:
    - CPPFLAGS=-I$NETCDF_INC -I$HDF5_INC
    - LDFLAGS=-L$NETCDF_LIB -L$HDF5_LIB
    - {why: Its library is otherwise not linked to the one that it wraps., then: LIBS=-lnetcdf}
    - {if: mpi, then: [CC=mpicc, CXX=mpicxx]}
  args: [--disable-static, --disable-filter-testing]
docs: COPYRIGHT
tests: |
  echo 'int main() { netCDF::NcFile("a.nc", netCDF::NcFile::replace).addDim("cells", 11); }' >write.cpp
  $CXX -include netcdf write.cpp -I$NETCDF_CXX_INC -I$NETCDF_INC -L$NETCDF_CXX_LIB -lnetcdf_c++4
  ./a.out
  ncdump a.nc | grep 'cells = 11'
variants:
  netcdf-cxx-serial: {name: netcdf-cxx, level: compiler}
