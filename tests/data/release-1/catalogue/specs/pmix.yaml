name: pmix
version: 4.2.9
summary: Process management interface between launchers and MPI libraries
license: BSD-3-Clause
url: https://pmix.org
group: rms
level: standalone
sources:
  - url: https://github.com/openpmix/openpmix/releases/download/v{{version}}/pmix-{{version}}.tar.bz2
    sha256: 6b11f4fd5c9d7f8e55fc6ebdee9af04b839f44d06044e58cea38c87c168784b3
uses: hwloc
build_requires: [gcc-c++, libevent-devel, perl, python3, zlib-devel]
build:
  system: autotools
  args: [--with-hwloc=$HWLOC_DIR, --with-libevent, --enable-pmix-binaries]
docs: LICENSE
tests: pmix_info --version
