name: hwloc
version: 2.11.1
summary: Portable view of a machine's processors, caches and memory
license: BSD-3-Clause
url: https://www.open-mpi.org/projects/hwloc/
group: dev-tools
level: standalone
sources:
  - url: https://download.open-mpi.org/release/hwloc/v{{major_minor}}/hwloc-{{version}}.tar.gz
    sha256: 9f320925cfd0daeaf3a3d724c93e127ecac63750c623654dca0298504aac4c2c
build_requires: [gcc, libxml2-devel, ncurses-devel, numactl-devel]
requires: {why: Its pkg-config file names libxml2., then: libxml2-devel}
build:
  system: autotools
  args: [--disable-cairo, --disable-opencl, --disable-cuda, --disable-nvml, --disable-gl]
docs: [COPYING, NEWS]
tests: lstopo-no-graphics --version
