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
