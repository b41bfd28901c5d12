name: R
version: 4.4.1
summary: A language and environment for statistics and graphics
description: |
  R analyses and plots data. This build has the recommended packages, and does
  its linear algebra with the stack's OpenBLAS. It draws to files, not to X11.
license: GPL-2.0-or-later
url: https://www.r-project.org
group: serial-libs
level: compiler
only: compiler == gnu
sources:
  - url: https://cloud.r-project.org/src/base/R-{{major}}/R-{{version}}.tar.gz
    sha256: b4cb675deaaeb7299d3b265d218cde43f192951ce5b89b7bb1a5148a36b2d94d
uses: openblas
build_requires: [bzip2-devel, cairo-devel, libcurl-devel, libicu-devel, libpng-devel, pcre2-devel, perl, readline-devel,
                 which, xz-devel, zlib-devel]
requires: [make, which]
build:
  system: autotools
  args:
    - --enable-R-shlib
    - --with-blas=-L$OPENBLAS_LIB -lopenblas
    - --with-lapack
    - --without-x
    - --without-tcltk
    - --disable-java
module: {prepend: LD_LIBRARY_PATH=lib/R/lib}
docs: COPYING
tests: Rscript -e 'stopifnot(all.equal(solve(diag(c(2, 4)), c(2, 8)), c(1, 2)), grepl("openblas", extSoftVersion()["BLAS"]))'
