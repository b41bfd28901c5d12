#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

@test "the generated pages are what 'make reference' writes" {
	"$ROOT/tools/make-reference" "$OHPCGEN" pages
	[[ -s pages/commands.md ]]
	for page in pages/*; do
		diff -u "$ROOT/docs/reference/${page##*/}" "$page"
	done
}
