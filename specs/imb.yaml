name: imb
version: 2021.3
summary: Intel's benchmarks of MPI operations
description: |
  These benchmarks time point-to-point, collective, one-sided and file
  operations of MPI over a range of message sizes.
license: BSD-3-Clause
url: https://github.com/intel/mpi-benchmarks
group: perf-tools
level: mpi
sources:
  - url: https://github.com/intel/mpi-benchmarks/archive/IMB-v{{version}}.tar.gz
    sha256: 9b58a4a7eef7c0c877513152340948402fd87cb06270d2d81308dc2ef740f4c7
source_dir: mpi-benchmarks-IMB-v{{version}}
build:
  system: make
  env: {if: compiler != gnu, then: CXXFLAGS=$CXXFLAGS -Wno-error=register}
  after_prep: find . -name 'Makefile*' -exec sed -i 's/-Werror//' {} +
  args: [CC=mpicc, CXX=mpicxx]
  compile_args: all
  parallel: false
  install: install -D -t {{staged}}/bin IMB-*
docs: license/license.txt
tests: mpiexec -n 2 IMB-MPI1 -msglog 2 PingPong | grep 'Benchmarking PingPong'
