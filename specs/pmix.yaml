name: pmix
version: 4.2.9
summary: Process management interface between launchers and MPI libraries
description: |
  Through PMIx, the processes of a parallel job learn their ranks and each
  other's addresses from the launcher or the resource manager.
license: BSD-3-Clause
url: https://pmix.org
group: rms
level: standalone
sources:
  - url: https://github.com/openpmix/openpmix/releases/download/v{{version}}/pmix-{{version}}.tar.bz2
    sha256: 6b11f4fd5c9d7f8e55fc6ebdee9af04b839f44d06044e58cea38c87c168784b3
# OpenHPC's Slurm looks for it there.
area: admin
install_dir: pmix
uses: hwloc
build_requires: [gcc-c++, libevent-devel, perl, python3, zlib-devel]
build:
  system: autotools
  args: [--with-hwloc=$HWLOC_DIR, --with-libevent, --enable-pmix-binaries]
docs: LICENSE
tests: |
  cat >serve.c <<END
  #include <pmix_server.h>
  int main(void) { static pmix_server_module_t none; return PMIx_server_init(&none, 0, 0) || PMIx_server_finalize(); }
  END
  cc serve.c -I$PMIX_INC -L$PMIX_LIB -lpmix
  ./a.out
