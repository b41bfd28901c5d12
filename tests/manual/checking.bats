#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

@test "the pages on checking and resolving print what they say" {
	follow docs/reference/checking.md
	follow docs/reference/resolving.md
}

@test "the page on environments defines what it says, and takes a snapshot" {
	follow docs/reference/environments.md
	run -2 ohpcgen resolve gcc --distro leap15.5 --offline
	contains "$output" https://rpms.example.org/leap15.5/x86_64
}
