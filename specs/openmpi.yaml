name: openmpi
version: 5.0.5
summary: The Open MPI implementation of the Message Passing Interface
description: |
  Open MPI is an MPI library, with compiler wrappers and a launcher. This build
  reaches the network through UCX or libfabric.
license: BSD-3-Clause-Open-MPI
url: https://www.open-mpi.org
group: mpi-families
level: compiler
sources:
  - url: https://download.open-mpi.org/release/open-mpi/v{{major_minor}}/openmpi-{{version}}.tar.bz2
    sha256: 6588d57c0a4bd299a24103f4e196051b29e8b55fbda49e11d5b3d32030a32776
supplies_mpi: openmpi5
switches:
  cuda: {default: false, why: Needs NVIDIA's repository in the build's path.}
  pbs: true
uses:
  - hwloc
  - libfabric
  - ucx
  - {package: ucx, subpackage: ib, for: run}
  - {package: prun >= 1.2, for: run}
  - {if: variant == openmpi-pmix, then: pmix}
  - if: with(pbs)
    then:
      - {package: openpbs, subpackage: devel, for: build}
      - {package: openpbs, subpackage: server, for: build}
build_requires:
  - libevent-devel
  - perl
  - zlib-devel
  - {if: with(pbs), then: openssl-devel}
  - {if: with(cuda), then: cuda-toolkit}
requires_exclude: {if: with(cuda), then: "^libcuda[.]so"}
build:
  system: autotools
  args:
    - --disable-static
    - --with-sge
    - --with-libevent=external
    - --with-hwloc=$HWLOC_DIR
    - --with-ofi=$LIBFABRIC_DIR
    - --with-ucx=$UCX_DIR
    - {if: variant == openmpi-pmix, then: --with-pmix=$PMIX_DIR, else: --with-pmix=internal}
    - {if: with(pbs), then: --with-tm=/opt/pbs}
    - if: with(cuda)
      then: [--with-cuda=/usr/local/cuda, --with-cuda-libdir=/usr/local/cuda/lib64/stubs]
  after_install:
    - why: OpenHPC's job launcher has the same name.
      then: mv {{staged}}/bin/prun {{staged}}/bin/prrte-prun
    - {if: variant == openmpi-pmix, why: It is only a link to PMIx's pmixcc., then: "rm -f {{staged}}/bin/pcc"}
module: {env: OMPI_MCA_mca_base_component_show_load_errors=0}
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
  mpiexec -n 2 --mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any ./a.out
variants:
  openmpi-pmix:
    names: {rpm: openmpi5-pmix, prefix: openmpi5-pmix, module_version: "{{version}}-pmix"}
