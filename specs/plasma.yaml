name: plasma
version: 21.8.29
summary: Dense linear algebra on the cores of one machine
description: |
  PLASMA solves dense linear systems and least squares problems by splitting
  matrices into tiles, which OpenMP tasks work on.
license: BSD-3-Clause
url: https://github.com/icl-utk-edu/plasma
group: serial-libs
level: compiler
sources:
  - url: https://github.com/icl-utk-edu/plasma/releases/download/{{version}}/plasma-{{version}}.tar.gz
    sha256: e0bb4d9143c8540f9f46cbccac9ed0cbea12500a864e6954fce2fe94ea057a10
only: compiler != arm
uses: {if: not vendor_blas, then: openblas}
build:
  system: cmake
  env: {if: strict_c, then: CFLAGS=$CFLAGS -Wno-error=implicit-function-declaration -Wno-error=incompatible-pointer-types}
  args:
    - if: compiler == intel
      then: [-DCBLAS_PROVIDER=mkl, -DLAPACKE_PROVIDER=mkl]
      else: [-DCBLAS_PROVIDER=openblas, -DLAPACKE_PROVIDER=openblas, -DBLA_VENDOR=OpenBLAS]
module: {format: lua}
docs: LICENSE
tests: plasmatest dgesv --dim=100 | grep -w pass
