name: metis
version: 5.1.0
summary: Partitions graphs and meshes, and orders sparse matrices
description: |
  METIS splits a graph or a mesh into parts of equal size with few edges between
  them, and finds orderings that reduce fill in a factorisation.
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
tests: |
  cat >cut.c <<END
  #include <metis.h>
  int main(void) { /* Two triangles, joined by one edge. */
      idx_t starts[] = {0, 2, 4, 7, 10, 12, 14}, ends[] = {1, 2, 0, 2, 0, 1, 3, 2, 4, 5, 3, 5, 3, 4};
      idx_t vertices = 6, weights = 1, parts = 2, cut = 0, part[6];
      METIS_PartGraphRecursive(&vertices, &weights, starts, ends, 0, 0, 0, &parts, 0, 0, 0, &cut, part);
      return cut != 1;
  }
  END
  $CC cut.c -I$METIS_INC -L$METIS_LIB -lmetis -lm
  ./a.out
