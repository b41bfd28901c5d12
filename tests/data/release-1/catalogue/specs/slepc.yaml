name: slepc
version: 3.18.0
summary: Eigenvalue solvers for large sparse problems, on PETSc
license: BSD-2-Clause
url: https://slepc.upv.es
group: parallel-libs
level: mpi
sources:
  - url: https://slepc.upv.es/download/distrib/slepc-{{version}}.tar.gz
    sha256: 18af535d979a646363df01f407c75f0e3b0dd97b3fdeb20dca25b30cd89239ee
uses: [petsc, {if: not vendor_blas, then: {package: openblas, for: [build, run]}}]
build_requires: [make, python3]
build:
  system: script
  env: SLEPC_DIR=$PWD
  configure: python3 configure --prefix={{prefix}}
  compile: make
  install:
    - make install DESTDIR={{destdir}}
    - grep -rlZ '^#!.*env python$' {{staged}} | xargs -0r sed -i '1s|env python$|python3|'
docs: LICENSE.md
tests: test -e "$SLEPC_LIB/libslepc.so"
