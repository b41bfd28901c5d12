#!/usr/bin/env bats
# `make check-rpm-versions`: small real builds with the rpm of the Debian before, and the one after.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

# builds_in SUITE RPM_VERSION
builds_in() {
	local root=("$ROOT/tests/real/debian-root" "$1") expected
	contains "$("${root[@]}" rpm --version)" "version $2."
	for expected in 'metis:METIS cuts 1 edge' 'hwloc:hwloc counts 6 cores' 'opari2:saw 3 of 3 threads'; do
		run -0 "${root[@]}" "$ROOT/tests/real/try" "${expected%%:*}"
		contains "$output" "${expected#*:}"
	done
	same "$(grep -r '^warning:' --include '*.log' rpms | grep -v 'canonicalize hostname')" ''
}

@test "Debian 11: rpm 4.16" {
	builds_in bullseye 4.16
}

@test "Debian 13: rpm 4.20" {
	builds_in trixie 4.20
}
