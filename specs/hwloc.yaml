name: hwloc
version: 2.11.1
summary: Portable view of a machine's processors, caches and memory
description: |
  hwloc discovers a node's sockets, cores, caches, memory and devices. Programs
  use it to bind processes and threads, and lstopo shows the result.
license: BSD-3-Clause
url: https://www.open-mpi.org/projects/hwloc/
group: dev-tools
level: standalone
sources:
  - url: https://download.open-mpi.org/release/hwloc/v{{major_minor}}/hwloc-{{version}}.tar.gz
    sha256: 9f320925cfd0daeaf3a3d724c93e127ecac63750c623654dca0298504aac4c2c
# OpenHPC's Slurm, OpenPBS, PMIx and Open MPI look for it there.
install_dir: hwloc
build_requires: [gcc, libxml2-devel, ncurses-devel, numactl-devel]
requires: {why: Its pkg-config file names libxml2., then: libxml2-devel}
build:
  system: autotools
  args: [--disable-cairo, --disable-opencl, --disable-cuda, --disable-nvml, --disable-gl]
docs: [COPYING, NEWS]
tests: |
  cat >cores.c <<END
  #include <hwloc.h>
  int main(void) {
      hwloc_topology_t t;
      return hwloc_topology_init(&t) || hwloc_topology_set_synthetic(t, "pack:2 core:3 pu:2") ||
          hwloc_topology_load(t) || hwloc_get_nbobjs_by_type(t, HWLOC_OBJ_CORE) != 6;
  }
  END
  cc cores.c -I$HWLOC_INC -L$HWLOC_LIB -lhwloc
  ./a.out
