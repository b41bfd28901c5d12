#!/usr/bin/env bats
# `make check-real`. The tests share one stack in $REAL_STACK, and each needs some of those above it.
# shellcheck disable=SC2016 # some of the text here is for another shell
# shellcheck source=real.bash
source "$BATS_TEST_DIRNAME/real.bash"

setup() {
	isolate "$BATS_TEST_TMPDIR"
	mkdir -p "$REAL_STACK"
	cd "$REAL_STACK" || return
}

# on_stack SCRIPT
on_stack() {
	"$ROOT/tests/lib/stack-sandbox" --keep opt bash -ec "$1"
}

# given PACKAGE: for one whose source Debian does not have.
given() {
	compgen -G "${REAL_SOURCES-}/$1_[0-9]*.tar.gz" >/dev/null || skip "REAL_SOURCES has no $1_VERSION.tar.gz"
}

@test "hwloc" { built hwloc; }
@test "libfabric" { built libfabric; }
@test "ucx" { built ucx; }
@test "pmix" { built pmix; }
@test "papi" { built papi; }
@test "valgrind" { LAST_FLAGS='-O1 -g0' built valgrind; }

# Debian's rpm has no macros for systemd.
@test "munge" { built munge --define='systemd_'{post,preun,postun_with_restart}'() :'; }
@test "pdsh" { built pdsh; }

@test "a stack from nothing" {
	rm -rf bootstrap && cp -r "$ROOT/bootstrap" . && cd bootstrap
	built lmod stack-base system-gcc metis --compiler sysgcc
}

@test "openmpi" { built openmpi --variant openmpi-pmix --without pbs; }

@test "openmpi links to the stack's PMIx, hwloc, UCX and libfabric" {
	run -0 on_stack 'module load gnu14 openmpi5; ldd $MPI_DIR/lib/libmpi.so'
	contains "$output" ' => /opt/ohpc/admin/pmix/lib/libpmix.so'
	contains "$output" ' => /opt/ohpc/pub/libs/hwloc/lib/libhwloc.so'
	contains "$output" ' => /opt/ohpc/pub/mpi/ucx-ohpc/'
	contains "$output" ' => /opt/ohpc/pub/mpi/libfabric/'
}

@test "mpich" { built mpich; }

@test "gsl" { built gsl; }
@test "hdf5" { built hdf5 --variant hdf5; }
@test "netcdf" { built netcdf --variant netcdf-serial; }
@test "netcdf-cxx" { built netcdf-cxx --variant netcdf-cxx-serial; }
@test "netcdf-fortran" { built netcdf-fortran --variant netcdf-fortran-serial; }
@test "likwid" { built likwid; }
@test "metis" { built metis; }
@test "opari2" { built opari2; }
@test "openblas" { built openblas --without every_cpu; }
@test "numpy" { built numpy; }
@test "superlu" { built superlu; }

@test "boost" { built boost; }
@test "fftw" { built fftw; }
@test "hypre" { built hypre; }
@test "mpi4py" { built mpi4py; }
@test "otf2" { built otf2 --without sionlib; }
@test "phdf5" { built hdf5 --variant phdf5; }
@test "netcdf on phdf5" { built netcdf --variant netcdf; }
@test "pnetcdf" { built pnetcdf; }
@test "scalapack" { built scalapack; }
@test "petsc" { built petsc; }
@test "slepc" { built slepc; }

@test "mumps" { built mumps; }
@test "opencoarrays" { built opencoarrays; }
@test "scotch" { built scotch; }
@test "superlu_dist" { given superlu_dist && built superlu_dist; }
@test "kokkos" { given kokkos && built kokkos; }

@test "with MPICH" { built pnetcdf --mpi mpich; }

@test "what is built with MPICH links to it, and to the stack's libfabric" {
	run -0 on_stack 'module load gnu14 mpich pnetcdf; ldd $PNETCDF_LIB/libpnetcdf.so'
	contains "$output" ' => /opt/ohpc/pub/mpi/mpich-ofi-gnu14-ohpc/'
	contains "$output" ' => /opt/ohpc/pub/mpi/libfabric/'
	lacks "$output" openmpi
}

@test "with clang" { built metis opari2 --compiler llvm; }

@test "ucx-hpcx" { built ucx-hpcx; }
@test "openmpi-hpcx" { built openmpi-hpcx; }
@test "hpcx" { built hpcx; }

@test "hpcx loads its own Open MPI, which links to its own UCX" {
	run -0 on_stack 'module load gnu14 hpcx; command -v mpiexec; ldd $MPI_DIR/lib/openmpi/mca_pml_ucx.so'
	contains "${lines[0]}" /opt/ohpc/pub/mpi/openmpi4-hpcx-gnu14/
	contains "$output" ' => /opt/ohpc/pub/mpi/ucx-hpcx/'
}
