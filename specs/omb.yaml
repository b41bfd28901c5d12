name: omb
version: 7.3
summary: The OSU micro-benchmarks of MPI latency and bandwidth
description: |
  Each of these small programs measures one MPI operation, such as the latency
  between two ranks or the time of an all-reduce.
license: BSD-3-Clause
url: https://mvapich.cse.ohio-state.edu/benchmarks/
group: perf-tools
level: mpi
sources:
  - url: https://mvapich.cse.ohio-state.edu/download/mvapich/osu-micro-benchmarks-{{version}}.tar.gz
    sha256: 8fa25b8aaa34e4b07ab3a4f30b7690ab46b038b08d204a853a9b6aa7bdb02f2f
source_dir: osu-micro-benchmarks-{{version}}
build:
  system: autotools
  env: {if: compiler != gnu, then: CFLAGS=$CFLAGS -Wno-error=return-type}
  args: [CC=mpicc, CXX=mpicxx]
  after_install: |
    mkdir -p {{staged}}/bin
    find {{staged}}/libexec -type f -name 'osu_*' -exec ln -sr {} {{staged}}/bin/ ';'
docs: [COPYRIGHT, README]
tests: mpiexec -n 2 osu_latency -m 8 | grep '^8 '
