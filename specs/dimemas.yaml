name: dimemas
version: 5.4.1
summary: Predicts how an MPI program would run on another network
description: |
  Dimemas replays a trace from Extrae on a model of a machine, and writes a trace
  of how the run would have gone there. This build leaves out the Java GUI.
license: LGPL-2.1-or-later
url: https://tools.bsc.es/dimemas
group: perf-tools
level: mpi
sources:
  - url: https://github.com/bsc-performance-tools/dimemas/archive/{{version}}.tar.gz
    file: dimemas-{{version}}.tar.gz
    sha256: 10ddca3745a56ebab5c1ba180f6f4bce5832c4deac50c1b1dc08271db5c7cafa
uses: boost
build_requires: [bison, flex, zlib-devel]
build:
  system: autotools
  autoreconf: true
  env:
    - CFLAGS=$CFLAGS -std=gnu17 -fcommon
    - if: strict_c
      then: CFLAGS=$CFLAGS -Wno-error=implicit-function-declaration -Wno-error=incompatible-pointer-types -Wno-error=int-conversion -Wno-error=implicit-int
  args:
    - --with-boost=$BOOST_DIR
    - --with-boost-libdir=$BOOST_LIB
    - {why: Its C++ cannot link to the shared libfl., then: LEXLIB=-lm}
  compile_args: LFLAGS=--noyywrap
  after_install: install -D -m 644 -t {{staged}}/share/cfgs cfgs/*.cfg
docs: COPYING
tests: |
  printf '%s\n' '#DIMEMAS:"work":0:1(1),0' 1:0:0:0.5 >work.dim
  Dimemas --dim work.dim -p work.prv $DIMEMAS_DIR/share/cfgs/ideal.cfg
  grep '^#Paraver.*:500000000_ns' work.prv
