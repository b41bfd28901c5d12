#!/usr/bin/env bats
# `make check-real`. OPARI2 is in tests/build/opari2.bats, which every run of `make check` has.
# shellcheck source=real.bash
source "$BATS_TEST_DIRNAME/real.bash"

@test "metis: cmake, for a compiler, with a Lua modulefile" {
	try_real metis
	contains "$output" 'METIS cuts 1 edge'
}

@test "hwloc: autotools, standalone" {
	try_real hwloc
	contains "$output" 'hwloc counts 6 cores'
}

@test "papi: standalone, built in a folder below the top" {
	try_real papi
	contains "$output" "PAPI's clock runs"
}

@test "gsl: autotools, for a compiler" {
	try_real gsl
	contains "$output" 'gamma(6) = 120'
}

@test "openblas: plain make" {
	try_real openblas
	contains "$output" 'OpenBLAS gives 19 22 43 50'
}

@test "otf2: for an MPI, on two ranks" {
	try_real otf2
	contains "$output" '2 events read back'
}

@test "netcdf: built against the module of phdf5, on two ranks" {
	try_real netcdf
	contains "$output" 'rank = 10, 11 ;'
	contains "$output" 'HDF5 reads 10 and 11'
}
