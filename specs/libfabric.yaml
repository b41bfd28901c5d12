name: libfabric
version: 1.18.0
summary: User-space interface to high-performance network fabrics
description: |
  libfabric lets MPI libraries and other middleware use many kinds of network
  through one interface, with a provider for each.
license: BSD-2-Clause OR GPL-2.0-only
url: https://ofiwg.github.io/libfabric/
group: mpi-families
level: standalone
sources:
  - url: https://github.com/ofiwg/libfabric/releases/download/v{{version}}/libfabric-{{version}}.tar.bz2
    sha256: 912fb7c7b3cf2a91140520962b004a1c5d2f39184adbbd98ae5919b0178afd43
area: mpi
conditions:
  # EL10 dropped Omni-Path's library.
  psm2: arch == x86_64 and not el >= 10
build_requires:
  - gcc
  - rdma-core-devel
  - {if: psm2, then: libpsm2-devel >= 10.2.0}
build:
  system: autotools
  args: [--disable-static, --enable-verbs, {if: psm2, then: --enable-psm2}]
docs: COPYING
tests: |
  cat >find.c <<END
  #include <rdma/fabric.h>
  int main(void) { struct fi_info *found; return fi_getinfo(fi_version(), 0, 0, 0, 0, &found); }
  END
  cc find.c -I$LIBFABRIC_INC -L$LIBFABRIC_LIB -lfabric
  ./a.out
