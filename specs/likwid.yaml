name: likwid
version: 5.3.0
summary: Command-line tools for topology, pinning and hardware counters
description: |
  LIKWID shows a node's topology, pins threads to cores, and reads hardware
  counters around a program or a marked region of it.
license: GPL-3.0-or-later
url: https://hpc.fau.de/research/tools/likwid/
group: perf-tools
level: compiler
sources:
  - url: https://github.com/RRZE-HPC/likwid/archive/v{{version}}.tar.gz
    file: likwid-{{version}}.tar.gz
    sha256: c290e554c4253124ac2ab8b056e14ee4d23966b8c9fbfa10ba81f75ae543ce4e
only: arch == x86_64
build_requires: perl
requires: perl
build:
  system: make
  args:
    - why: The other modes need a setuid daemon.
      then: [ACCESSMODE=perf_event, BUILDDAEMON=false, BUILDFREQ=false]
    - FORTRAN_INTERFACE=true
    - if: compiler == intel
      then: [COMPILER=ICC, CC=icx, FC=ifx, FCFLAGS=-module ./]
      else: [COMPILER=GCC, FC=gfortran, FCFLAGS=-J ./ -fsyntax-only]
  install_args:
    why: It ignores DESTDIR.
    then: ["PREFIX={{staged}}", "INSTALLED_PREFIX={{prefix}}", INSTALL_CHOWN=]
  parallel: false
docs: COPYING
tests: |
  echo 'int main(void) { return topology_init() || !get_cpuTopology()->numHWThreads; }' >threads.c
  $CC -include likwid.h threads.c -I$LIKWID_INC -L$LIKWID_LIB -llikwid
  ./a.out
  likwid-topology | grep Sockets
