name: pnetcdf
version: 1.12.3
summary: Parallel I/O on files in the classic netCDF formats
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
tests: pnetcdf_version
