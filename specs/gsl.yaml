name: gsl
version: 2.7.1
summary: The GNU Scientific Library of numerical routines
description: |
  GSL gives C and C++ programs special functions, random numbers, linear
  algebra, integration, fitting and root finding.
license: GPL-3.0-or-later
url: https://www.gnu.org/software/gsl/
group: serial-libs
level: compiler
sources:
  - url: https://ftp.gnu.org/gnu/gsl/gsl-{{version}}.tar.gz
    sha256: dcb0fbd43048832b757ff9942691a8dd70026d5da0ff85601e52687f6deeb34b
build:
  system: autotools
  before_configure: {if: compiler == intel, then: CFLAGS+=" -fp-model strict"}
  args: --disable-static
docs: [COPYING, NEWS]
tests: |
  echo 'int main(void) { return gsl_sf_gamma(6) != 120; }' >gamma.c
  $CC -include gsl/gsl_sf_gamma.h gamma.c $(gsl-config --cflags --libs)
  ./a.out
