name: numpy
version: 1.26.4
summary: N-dimensional arrays and numerical routines for Python
description: |
  NumPy gives Python an array type, with fast arithmetic, linear algebra,
  Fourier transforms and random numbers. This build uses the stack's BLAS.
license: BSD-3-Clause
url: https://numpy.org
group: dev-tools
level: compiler
sources:
  - url: https://github.com/numpy/numpy/releases/download/v{{version}}/numpy-{{version}}.tar.gz
    sha256: 2a02aba9ed12e4ac4eb3ea9421c420301a0c6460d9830d74a9df87efa4912010
names: {rpm: "{{python}}-numpy", module: py3-numpy}
uses:
  - {package: cython, for: build}
  - {if: not vendor_blas, then: openblas}
build_requires: gcc
build:
  system: python
  env: CFLAGS=$CFLAGS -fno-strict-aliasing
  before_configure:
    if: not vendor_blas
    then: |
      printf '%%s\n' '[openblas]' 'libraries = openblas' \
          "library_dirs = $OPENBLAS_LIB" "include_dirs = $OPENBLAS_INC" > site.cfg
  after_install: mkdir -p {{staged}}/bin && ln -s {{python_program}} {{staged}}/bin/python3
module: {family: numpy}
docs: LICENSE.txt
tests: python3 -c 'import numpy; assert numpy.linalg.solve([[2, 0], [0, 4]], [2, 8]).tolist() == [1, 2]'
