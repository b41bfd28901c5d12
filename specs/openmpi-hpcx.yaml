name: openmpi
suffix: hpcx
version: 4.0.0
summary: Open MPI as HPC-X 2.3 has it
description: |
  This is Open MPI with Mellanox's platform settings, on the UCX of the same
  toolkit. It can be installed beside the stack's own Open MPI.
license: BSD-3-Clause-Open-MPI
url: https://www.open-mpi.org
group: mpi-families
level: compiler
sources:
  - url: http://www.open-mpi.org/software/ompi/v{{major_minor}}/downloads/openmpi-{{version}}.tar.gz
    sha256: 36f10daa3f1b1d37530f686bf7f70966b2a13c0bc6e2e05aebc7e85e3d21b10d
supplies_mpi: openmpi4
uses: ucx-hpcx
build_requires: [perl, rdma-core-devel, zlib-devel]
build:
  system: autotools
  env:
    - {if: compiler >= gnu12, then: FCFLAGS=$FCFLAGS -fallow-argument-mismatch}
    - {if: strict_c, then: CFLAGS=$CFLAGS -Wno-error=incompatible-pointer-types}
  args:
    - --with-ucx=$UCX_DIR
    - --with-slurm
    - --with-platform=contrib/platform/mellanox/optimized
    - --with-libevent=internal
    - --enable-mpi1-compatibility
docs: LICENSE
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
