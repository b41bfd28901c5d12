name: hpcx
version: 2.3.0
summary: The open parts of HPC-X, which are UCX and an Open MPI built on it
description: |
  This bundle installs and loads UCX and Open MPI in the versions and with the
  options of NVIDIA's HPC-X toolkit. It has none of the closed parts.
license: BSD-3-Clause
url: https://developer.nvidia.com/networking/hpc-x
group: mpi-families
level: compiler
uses: [ucx-hpcx, openmpi-hpcx]
build: {system: bundle}
tests: |
  echo 'use mpi; call MPI_Init(i); call MPI_Finalize(i); end' >start.f90
  mpif90 start.f90
  mpiexec -n 2 ./a.out
  ucx_info -v
