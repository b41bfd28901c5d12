name: mpich
version: 3.4.3
summary: The MPICH implementation of the Message Passing Interface
description: |
  MPICH is a portable MPI library, with compiler wrappers and a launcher. This
  build reaches the network through libfabric.
license: mpich2
url: https://www.mpich.org
group: mpi-families
level: compiler
sources:
  - url: https://www.mpich.org/static/downloads/{{version}}/mpich-{{version}}.tar.gz
    sha256: 8154d89f3051903181018166678018155f4c2b6f04a9bb6fe9515656452c4fd7
supplies_mpi: mpich
names: {rpm: mpich-ofi, module_version: "{{version}}-ofi"}
install_dir: mpich-ofi-{{compiler}}-ohpc/{{version}}
uses: [libfabric, {package: prun >= 1.2, for: run}]
build_requires: [numactl-devel, perl, zlib-devel]
requires: perl
build:
  system: autotools
  env: {if: compiler >= gnu12, then: FFLAGS=-fallow-argument-mismatch}
  args:
    - --disable-static
    - --with-device=ch4:ofi
    - --with-libfabric=$LIBFABRIC_DIR
    - {if: compiler == intel, then: --with-wrapper-dl-type=none}
docs: [COPYRIGHT, README]
tests: |
  cat >sum.f90 <<END
  use mpi
  call MPI_Init(ierror)
  call MPI_Allreduce(1, n, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, ierror)
  call MPI_Finalize(ierror)
  if (n /= 2) error stop
  end
  END
  mpif90 sum.f90
  mpiexec -n 2 ./a.out
