name: papi
version: 6.0.0
summary: Portable access to hardware performance counters
description: |
  PAPI lets a program read the processor's counters, such as cycles and cache
  misses, by names that are the same on every machine.
license: BSD-3-Clause
url: https://icl.utk.edu/papi/
group: perf-tools
level: standalone
sources:
  - url: https://icl.utk.edu/projects/papi/downloads/papi-{{version}}.tar.gz
    sha256: 3442709dae3405c2845b304c06a8b15395ecf4f3899a89ceb4d715103cb4055f
build_requires: [gcc, gcc-gfortran, kernel-headers >= 2.6.32, ncurses-devel]
build:
  system: autotools
  dir: src
  env: [CFLAGS=-O2 -g -fPIC]
  args: [--with-shared-lib=yes, --with-static-lib=yes]
  compile_args: {why: The bundled libpfm would stop at any warning., then: DBG=}
  install_args: LDCONFIG=true
  parallel: false
  after_install: sed -i '1s|^#!.*python$|#!/usr/bin/python3|' {{staged}}/bin/*.py
docs: [LICENSE.txt, README.md]
tests: |
  echo 'int main(void) { return PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT || PAPI_get_real_usec() <= 0; }' >clock.c
  cc -include papi.h clock.c -I$PAPI_INC -L$PAPI_LIB -lpapi
  ./a.out
