name: netcdf
version: 4.9.2
summary: C library for the netCDF format of array data
description: |
  netCDF stores labelled arrays in files that describe themselves. This package
  has the C library, built on HDF5, and tools such as ncdump.
license: BSD-3-Clause
url: https://www.unidata.ucar.edu/software/netcdf/
group: io-libs
level: mpi
sources:
  - url: https://github.com/Unidata/netcdf-c/archive/v{{version}}.tar.gz
    file: netcdf-c-{{version}}.tar.gz
    sha256: bc104d101278c68b303359b3dc4192f81592ae8640f1aee486921138f7f88cb7
source_dir: netcdf-c-{{version}}
uses: {if: mpi, then: phdf5, else: hdf5}
build_requires: [libcurl-devel, libxml2-devel, m4, zlib-devel >= 1.2.5]
build:
  system: autotools
  env:
    - CPPFLAGS=-I$HDF5_INC
    - LDFLAGS=-L$HDF5_LIB
    - {if: mpi, then: CC=mpicc}
    - {if: strict_c, then: CFLAGS=$CFLAGS -Wno-error=incompatible-pointer-types}
  args:
    - --disable-static
    - --enable-netcdf-4
    - --enable-dap
    - --disable-byterange
    - --disable-testsets
    - {why: Its filter plugins would install into the build tree., then: --disable-filter-testing}
docs: COPYRIGHT
tests:
  - |
    echo 'netcdf a { variables: int n; data: n = 11; }' | ncgen -4 -o a.nc
    echo 'int main(void) { int f, n; return nc_open("a.nc", 0, &f) || nc_get_var_int(f, 0, &n) || n != 11; }' >read.c
    $(nc-config --cc) -include netcdf.h read.c $(nc-config --cflags --libs)
    ./a.out
  - {if: mpi, then: nc-config --has-parallel4 | grep yes}
variants:
  netcdf-serial: {name: netcdf, level: compiler}
