#!/usr/bin/env bats
# `make check-rpm-versions`: small real builds with the rpm of the Debian before, and the one after.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

# builds_in SUITE RPM_VERSION
builds_in() {
	local root=("$ROOT/tests/real/debian-root" "$1") package
	contains "$("${root[@]}" rpm --version)" "version $2."
	for package in metis hwloc opari2; do
		run -0 "${root[@]}" "$ROOT/tests/real/try" $package
		contains "$output" '1 of 1 tests passed'
	done
	same "$(grep -r '^warning:' --include '*.log' rpms | grep -v 'canonicalize hostname')" ''
}

@test "Debian 11: rpm 4.16" {
	builds_in bullseye 4.16
}

@test "Debian 13: rpm 4.20" {
	builds_in trixie 4.20
}
