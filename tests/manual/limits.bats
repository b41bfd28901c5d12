#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

@test "the page of limits can be followed" {
	follow docs/reference/limits.md
}
