#!/usr/bin/env bats
# bats file_tags=slow
# shellcheck source=../real/real.bash
source "$BATS_TEST_DIRNAME/../real/real.bash"

@test "OPARI2's real source builds, installs, and instruments a program" {
	[[ -e ${OHPCGEN_DEBIAN_SOURCES:-$ROOT/build/debian-sources}/opari2/complete ]] ||
		skip "Debian's source package of opari2 has not been fetched"
	built opari2
}
