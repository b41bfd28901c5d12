#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

@test "each folder of src includes only those above it in the manual's table" {
	# shellcheck disable=SC2016 # markdown's backquotes
	mapfile -t folders < <(sed -n '/^| folder |/,/^$/p' "$ROOT/docs/contributing.md" |
		cut -d '|' -f 2 | grep -oP '`\K\w+(?=`)')
	same "$(printf '%s\n' "${folders[@]}" | sort)" "$(ls "$ROOT/src")"
	allowed=''
	for folder in "${folders[@]}"; do
		allowed+="|$folder"
		same "$(grep -r '#include "' "$ROOT/src/$folder" | grep -vE "\"(${allowed#|})/")" ''
	done
}

@test "each library has one folder that includes it" {
	cd "$ROOT/src"
	for pair in yaml:describe rpm/:evaluate curl/:net solv/:resolve libxml/:obs archive:source; do
		same "$(grep -rl "#include <${pair%:*}" -- * | grep -v util/version.c | cut -d / -f 1 | uniq)" \
			"${pair#*:}"
	done
}
