#!/usr/bin/env bats
# `make check-scorep`. Each test has a Debian root for the side of the sframe condition it is on.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

# measure_in SUITE [PAPI_TARBALL]: runs try-scorep there, and shows what it printed.
measure_in() {
	run -0 "$ROOT/tests/real/debian-root" "$1" "$ROOT/tests/real/try-scorep" "${@:2}"
	echo "# ${output//$'\n'/$'\n'# }" >&3
	contains "$output" 'requires libotf2.so.10()(64bit)(ohpc)'
	lacks "$output" 'requires libbfd'
	contains "$output" 'add_up has 6 visits'
	contains "$output" 'MPI_Allreduce has 6 visits'
	contains "$output" '6 reductions in the trace'
}

@test "Debian 12: binutils 2.40 needs libsframe" {
	measure_in bookworm "$("$ROOT/tests/real/debian-source" papi)"
	contains "$output" 'requires binutils-devel >= 2.40'
	contains "$output" 'requires libpapi.so'
	contains "$output" 'taken for 2.39: undefined reference to `sframe'
}

@test "Debian 11: binutils 2.35 has no libsframe" {
	measure_in bullseye
	contains "$output" $'requires binutils-devel\n'
	contains "$output" 'taken for 2.40: cannot find -lsframe'
}
