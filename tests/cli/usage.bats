#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

@test "--version names the release" {
	run -0 ohpcgen --version
	same "$output" "ohpcgen $(<"$ROOT/VERSION")"
}

@test "no command is a usage error" {
	run -2 ohpcgen
	contains "$output" 'Usage: ohpcgen'
}
