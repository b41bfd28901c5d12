name: valgrind
version: 3.23.0
summary: Finds memory and threading errors in running programs
description: |
  Valgrind runs a program on a simulated processor, to find invalid memory
  accesses, leaks and data races, or to profile its calls and caches.
license: GPL-2.0-or-later
url: https://valgrind.org
group: dev-tools
level: standalone
sources:
  - url: https://sourceware.org/pub/valgrind/valgrind-{{version}}.tar.bz2
    sha256: c5c34a3380457b9b75606df890102e7df2c702b9420c2ebef9540f8b5d56264d
area: utils
build_requires: [gcc, perl]
macros: {why: Its tools need their symbols., then: "__strip /bin/true"}
build:
  system: autotools
  args: [--enable-only64bit, --without-mpicc]
module: {env: "VALGRIND_LIB={{prefix}}/libexec/valgrind"}
docs: COPYING
tests: |
  echo 'int main(void) { volatile char *p = malloc(1); p[1] = 0; }' >overrun.c
  cc -include stdlib.h overrun.c
  valgrind ./a.out 2>&1 | grep 'Invalid write of size 1'
