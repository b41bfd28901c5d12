name: mpich
version: 3.4.3
summary: The MPICH implementation of the Message Passing Interface
license: mpich2
url: https://www.mpich.org
group: mpi-families
level: compiler
sources:
  - url: https://www.mpich.org/static/downloads/{{version}}/mpich-{{version}}.tar.gz
    sha256: 8154d89f3051903181018166678018155f4c2b6f04a9bb6fe9515656452c4fd7
supplies_mpi: mpich
names: {rpm: mpich-ofi, prefix: mpich-ofi, module_version: "{{version}}-ofi"}
uses: [libfabric, {package: prun >= 1.2, for: run}]
build_requires: [numactl-devel, perl, zlib-devel]
requires: perl
build:
  system: autotools
  env: {if: compiler >= gnu12, then: FFLAGS=-fallow-argument-mismatch}
  args:
    - --with-device=ch4:ofi
    - --with-libfabric=$LIBFABRIC_DIR
    - {if: compiler == intel, then: --with-wrapper-dl-type=none}
docs: [COPYRIGHT, README]
tests: mpichversion
