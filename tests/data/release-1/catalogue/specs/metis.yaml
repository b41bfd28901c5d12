name: metis
version: 5.1.0
summary: Partitions graphs and meshes, and orders sparse matrices
license: Apache-2.0
url: https://github.com/KarypisLab/METIS
group: serial-libs
level: compiler
sources:
  - url: http://glaros.dtc.umn.edu/gkhome/fetch/sw/metis/metis-{{version}}.tar.gz
    sha256: 76faebe03f6c963127dbb73c13eab58c9a3faeae48779f049066a21c087c5db2
build:
  system: cmake
  args: [-DSHARED=ON, -DGKLIB_PATH=$PWD/GKlib]
module: {format: lua, family: metis}
docs: LICENSE.txt
tests: test -e "$METIS_LIB/libmetis.so"
