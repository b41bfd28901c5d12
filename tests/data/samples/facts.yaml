# A sample for tests/lib/compare-facts, written for the tests from the three descriptions. It is not
# taken from OpenHPC's packages.
implied:
  standalone:
    buildrequires: [ohpc-buildroot]
    requires: [ohpc-filesystem]
  compiler:
    buildrequires: [ohpc-buildroot, &compiler gnu14-compilers-ohpc >= 14.1.0]
    requires: [ohpc-filesystem, *compiler]
  mpi:
    buildrequires: [ohpc-buildroot, *compiler, openmpi5-gnu14-ohpc]
    requires: [ohpc-filesystem, *compiler, openmpi5-gnu14-ohpc]

packages:
  - name: hwloc
    level: standalone
    arches: [x86_64, aarch64]
    eval:
      all:
        packages: [hwloc-ohpc]
        modulefile: [/opt/ohpc/pub/modulefiles/hwloc/2.11.1]
  - name: metis
    level: compiler
    arches: [x86_64, aarch64]
    compilers: [gnu14, intel]
    eval:
      all:
        packages: [metis-gnu14-ohpc]
        modulefile: [/opt/ohpc/pub/moduledeps/gnu14/metis/5.1.0.lua]
      aarch64:
        requires: [absent-ohpc]
  - name: otf2
    level: mpi
    arches: [x86_64, aarch64]
    compilers: [gnu14, intel]
    mpis: [openmpi5, mpich, mvapich2, impi]
    eval:
      all:
        packages: [otf2-gnu14-openmpi5-ohpc]
        modulefile: [/opt/ohpc/pub/moduledeps/gnu14-openmpi5/otf2/3.0.3]
        buildrequires: [&sionlib sionlib-gnu14-openmpi5-ohpc]
        requires: [*sionlib]
        depends_on: [sionlib]
