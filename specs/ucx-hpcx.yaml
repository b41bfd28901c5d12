name: ucx
suffix: hpcx
version: 1.5.0rc1
summary: UCX as HPC-X 2.3 has it
description: |
  This is the UCX on which the Open MPI of HPC-X is built. It can be installed
  beside the stack's own UCX.
license: BSD-3-Clause
url: https://openucx.org
group: mpi-families
level: standalone
sources:
  - url: https://github.com/openucx/ucx/releases/download/v1.5.0-rc1/ucx-{{release_version}}.tar.gz
    file: ucx-{{version}}.tar.gz
    sha256: ae5dfa59c54627a11d8cb1c7fdd0b0319e5e8633a6aebd42a07e54a6a4a32181
source_dir: ucx-{{release_version}}
area: mpi
build_requires: [gcc-c++, numactl-devel, rdma-core-devel]
build:
  system: autotools
  after_prep:
    why: Today's compilers warn of more than those of 2018.
    then: sed -i 's/ -Werror\b//g' configure
  env: CFLAGS=-O3 -fcommon
  args: [--disable-static, --enable-optimizations, --without-java, --disable-doxygen-doc,
         --disable-logging, --disable-debug, --disable-assertions, --disable-params-check]
docs: LICENSE
tests: |
  cat >start.c <<END
  #include <ucp/api/ucp.h>
  int main(void) { ucp_context_h c; return ucp_init(&(ucp_params_t){UCP_PARAM_FIELD_FEATURES, UCP_FEATURE_TAG}, 0, &c); }
  END
  cc start.c -I$UCX_INC -L$UCX_LIB -lucp
  ./a.out
