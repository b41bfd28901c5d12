name: scotch
version: 7.0.1
summary: Partitions and maps graphs, and orders sparse matrices
description: |
  Scotch splits graphs and meshes, maps them onto a machine's topology, and finds
  orderings that reduce fill. Its build for MPI, PT-Scotch, can stand in for ParMETIS.
license: CECILL-C
url: https://www.labri.fr/perso/pelegrin/scotch/
group: serial-libs
level: compiler
sources:
  - url: https://gitlab.inria.fr/scotch/scotch/-/archive/v{{version}}/scotch-v{{version}}.tar.gz
    sha256: 0618e9bc33c02172ea7351600fce4fccd32fe00b3359c4aabb5e415f17c06fed
source_dir: scotch-v{{version}}
build_requires: [bison, bzip2-devel, flex, xz-devel, zlib-devel]
build:
  system: cmake
  after_prep: {why: Only its tests are in there., then: ": > src/check/CMakeLists.txt"}
  args:
    - -DBUILD_SHARED_LIBS=ON
    - {if: mpi, then: -DBUILD_PTSCOTCH=ON, else: -DBUILD_PTSCOTCH=OFF}
    - {why: Its callers would have to ask MPI for threads., then: -DMPI_THREAD_MULTIPLE=OFF}
  after_install: {why: They would hide METIS's own., then: "rm {{staged}}/include/metis*.h"}
docs: [LICENSE_en.txt, doc/CeCILL-C_V1-en.txt]
tests:
  - echo cmplt 2 >two && gmk_m2 4 4 | gmap - two /dev/null -vm | grep 'CommCutSz.*(4)'
  - if: mpi
    then: |
      gmk_m2 4 4 grid.grf
      mpiexec -n 2 dgord grid.grf order
      test "$(sed 1d order | cut -f2 | sort -u | wc -l)" = 16
variants:
  ptscotch: {level: mpi, group: parallel-libs}
