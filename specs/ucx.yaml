name: ucx
version: 1.17.0
summary: Communication layer for InfiniBand, shared memory and TCP
description: |
  UCX moves messages over InfiniBand, Ethernet and shared memory, and chooses
  the fastest path for each. MPI libraries are built on it.
license: BSD-3-Clause
url: https://openucx.org
group: mpi-families
level: standalone
sources:
  - url: https://github.com/openucx/ucx/releases/download/v{{version}}/ucx-{{version}}.tar.gz
    sha256: 34658e282f99f89ce7a991c542e9727552734ac6ad408c52f22b4c2653b04276
area: mpi
install_dir: ucx-ohpc/{{version}}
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
tests: |
  cat >start.c <<END
  #include <ucp/api/ucp.h>
  int main(void) {
      ucp_params_t wanted = {UCP_PARAM_FIELD_FEATURES, UCP_FEATURE_TAG};
      ucp_context_h context; ucp_worker_h worker;
      return ucp_init(&wanted, 0, &context) || ucp_worker_create(context, &(ucp_worker_params_t){0}, &worker);
  }
  END
  cc start.c -I$UCX_INC -L$UCX_LIB -lucp
  ./a.out
