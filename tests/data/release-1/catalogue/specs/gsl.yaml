name: gsl
version: 2.7.1
summary: The GNU Scientific Library of numerical routines
license: GPL-3.0-or-later
url: https://www.gnu.org/software/gsl/
group: serial-libs
level: compiler
sources:
  - url: https://ftp.gnu.org/gnu/gsl/gsl-{{version}}.tar.gz
    sha256: dcb0fbd43048832b757ff9942691a8dd70026d5da0ff85601e52687f6deeb34b
build:
  system: autotools
  env: {if: compiler == intel, then: CFLAGS=$CFLAGS -fp-model strict}
  args: --disable-static
  after_install: rm -f {{staged}}/share/info/dir
docs: [COPYING, NEWS]
tests: gsl-config --version
