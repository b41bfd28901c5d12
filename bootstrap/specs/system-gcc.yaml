# A sample of a compiler that is installed already. Put in your own family, version, root and programs.
name: system-gcc
version: 11
summary: The distro's own GNU compilers, as a family of the stack
description: |
  This package holds only links to the compilers in /usr, and a module that
  opens the modules of the packages that were built with them.
license: GPL-3.0-or-later
url: https://gcc.gnu.org
group: compiler-families
level: standalone
supplies_compiler: sysgcc
requires: [gcc, gcc-c++, gcc-gfortran]
build: {system: external}
external:
  root: /usr
  mounted: run
  links: [bin/gcc, bin/g++, bin/gfortran]
  must_exist: [bin/gcc, bin/g++, bin/gfortran]
tests: |
  echo 'print *, 6 * 7; end' >answer.f90
  {{prefix}}/bin/gfortran answer.f90
  ./a.out | grep 42
