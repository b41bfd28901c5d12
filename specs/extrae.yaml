name: extrae
version: 4.2.3
summary: Traces MPI and OpenMP programs for Paraver
description: |
  Extrae is preloaded into a program, and records its MPI calls, its threads and
  the processor's counters. mpi2prv merges the records into one trace.
license: LGPL-2.1-or-later
url: https://tools.bsc.es/extrae
group: perf-tools
level: mpi
sources:
  - url: https://ftp.tools.bsc.es/extrae/extrae-{{version}}-src.tar.bz2
    sha256: c132f3609b2e6f34d95ca1598eea01e5097257b6a663bb9698206ec271825ed0
uses: papi
build_requires: [{if: not suse, then: binutils-devel}, libunwind-devel, libxml2-devel, which, zlib-devel]
build:
  system: autotools
  env: {if: strict_c, then: CFLAGS=$CFLAGS -Wno-error=incompatible-pointer-types -Wno-error=implicit-function-declaration -Wno-error=int-conversion}
  args:
    - --disable-static
    - --with-mpi=$MPI_DIR
    - --with-papi=$PAPI_DIR
    - --with-unwind=/usr
    - --without-dyninst
    - --enable-posix-clock
    - {if: suse, why: It cannot link Leap's static libbfd., then: --without-binutils, else: --with-binutils=/usr}
module: {env: "EXTRAE_HOME={{prefix}}"}
docs: COPYING
tests: |
  echo 'int main(void) { return MPI_Init(0, 0) || MPI_Barrier(MPI_COMM_WORLD) || MPI_Finalize(); }' >wait.c
  mpicc -include mpi.h wait.c
  mpiexec -n 2 env EXTRAE_ON=1 LD_PRELOAD=$EXTRAE_LIB/libmpitrace.so ./a.out
  mpi2prv -f TRACE.mpits -o wait.prv
  grep MPI_Barrier wait.pcf
