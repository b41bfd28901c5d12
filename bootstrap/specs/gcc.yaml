name: gcc
version: 14.2.0
summary: The GNU compilers for C, C++ and Fortran
description: |
  These compilers and their run-time libraries are the family gnu14. Their
  module opens the modules of the packages that were built with them.
license: GPL-3.0-or-later AND GPL-3.0-or-later WITH GCC-exception-3.1
url: https://gcc.gnu.org
group: compiler-families
level: standalone
supplies_compiler: gnu14
sources:
  - url: https://ftp.gnu.org/gnu/gcc/gcc-{{version}}/gcc-{{version}}.tar.xz
    sha256: a7b39bc69cbf9e25826c5a60ab26477001f7c08d85cec04bc0e29cabed6f3cc9
build_requires: [gcc-c++, gmp-devel, {if: suse, then: mpc-devel, else: libmpc-devel}, make, mpfr-devel, perl, zlib-devel]
requires: [binutils, glibc-devel]
build:
  system: script
  args: ["--enable-languages=c,c++,fortran", --disable-multilib, --with-system-zlib]
  configure: mkdir -p _build && cd _build && ../configure --prefix={{prefix}} "${args[@]}"
  compile: make {{jobs}}
  install: make -C _build install DESTDIR={{destdir}}
  after_install: ln -s gcc {{staged}}/bin/cc
  keep_static: true
docs: [COPYING3, COPYING.RUNTIME]
tests: |
  test "$(gcc -dumpfullversion)" = {{version}}
  echo 'int main(void) { return !puts("42"); }' >answer.c
  cc -include stdio.h answer.c
  ./a.out | grep 42
  echo 'int main() { std::cout << std::format("{}", 6 * 7); }' >answer.cc
  g++ -std=c++20 -include format -include iostream answer.cc
  ./a.out | grep 42
  echo 'print *, 6 * 7; end' >answer.f90
  gfortran -fopenmp answer.f90
  ./a.out | grep 42
