name: hpcx
version: 2.3.0
summary: The open parts of HPC-X, which are UCX and an Open MPI built on it
license: BSD-3-Clause
url: https://developer.nvidia.com/networking/hpc-x
group: mpi-families
level: compiler
uses: [ucx-hpcx, openmpi-hpcx]
build: {system: bundle}
