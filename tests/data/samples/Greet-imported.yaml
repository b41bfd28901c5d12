name: greet
version: 1.2.3
summary: Says hello to a cluster
# FIXME: the easyconfig names no licence
license: FIXME
url: https://example.org/greet
group: dev-tools
level: compiler
sources:
  - url: https://example.org/v{{major_minor}}/greet-{{version}}.tar.gz
    sha256: 5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03
# FIXME: it needs Nova 4.1, which is unknown
uses: hwloc
build_requires: zlib-devel
build:
  system: autotools
  env:
    - CPATH=$HWLOC_INC${CPATH:+:$CPATH}
    - LIBRARY_PATH=$HWLOC_LIB${LIBRARY_PATH:+:$LIBRARY_PATH}
  args: [--with-hwloc=$HWLOC_DIR, --enable-shared]
  self_test: true
tests: greet --version
