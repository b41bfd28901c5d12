name: ucx
version: 1.17.0
summary: Communication layer for InfiniBand, shared memory and TCP
license: BSD-3-Clause
url: https://openucx.org
group: mpi-families
level: standalone
sources:
  - url: https://github.com/openucx/ucx/releases/download/v{{version}}/ucx-{{version}}.tar.gz
    sha256: 34658e282f99f89ce7a991c542e9727552734ac6ad408c52f22b4c2653b04276
area: mpi
build_requires: [gcc-c++, numactl-devel, rdma-core-devel]
build:
  system: autotools
  args: [--enable-mt, --enable-cma, --with-verbs, --with-rdmacm, --without-java, --without-go,
         --disable-logging, --disable-debug, --disable-assertions, --disable-params-check]
module: {env: UCX_WARN_UNUSED_ENV_VARS=N}
subpackages:
  - {name: cma, summary: UCX transport by cross-memory attach, files: lib/ucx/libuct_cma.so*}
  - {name: ib, summary: UCX transport for InfiniBand, files: lib/ucx/libuct_ib.so*}
  - {name: rdmacm, summary: UCX connection manager for RDMA, files: lib/ucx/libuct_rdmacm.so*}
docs: [LICENSE, NEWS]
tests: ucx_info -v
