#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

# bats test_tags=plain
@test "the README's examples print what it says" {
	follow README.md
}

@test "every page with an example is followed by a test" {
	for page in $(manual_pages); do
		# shellcheck disable=SC2016 # markdown's backquotes
		grep -qE '^```console$|^`[^`]+`:$' "$page" || continue
		grep -qE "^[^#]*(follow|run-examples).*[ /]${page#"$ROOT"/}" "$ROOT"/tests/*/*.bats ||
			untested+=" ${page##*/}"
	done
	same "${untested:-}" ''
}

@test "no example stands where a test would pass over it" {
	# Commands belong in console blocks, and a description or spec needs its file's name.
	# shellcheck disable=SC2016 # awk's own
	same "$(manual_pages | xargs awk '
		/^```(yaml|spec)$/ && label !~ /^`.*`:$/ { print FILENAME ":" FNR }
		/^```/ { block = $0 }
		/^ *\$ / && block != "```console" { print FILENAME ":" FNR }
		NF { label = $0 }')" ''
}

@test "a page is refused when a command prints something else, or fails unannounced" {
	# shellcheck disable=SC2016 # markdown's backquotes
	for example in 'echo one\ntwo' 'echo one; false\none' 'echo error: no\nerror: no'; do
		printf '```console\n$ %b\n```\n' "$example" >page.md
		run -1 "$ROOT/tests/lib/run-examples" page.md
		contains "$output" 'should print'
	done
}

@test "every link in the manual leads somewhere, and the README lists every page" {
	for page in $(manual_pages); do
		[[ $page == */README.md ]] || grep -qF "(${page#"$ROOT"/})" "$ROOT/README.md" ||
			broken+=" unlisted:${page##*/}"
		while IFS='#' read -r file anchor; do
			target=${page%/*}/${file:-${page##*/}}
			[[ -e $target ]] && { [[ -z $anchor ]] ||
				sed -n 's/^##* //p' "$target" | tr 'A-Z ' a-z- | tr -dc 'a-z0-9_\n-' | grep -qxe "$anchor"; } ||
				broken+=" ${page##*/}:$file#$anchor"
		done < <(grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))' "$page")
	done
	same "${broken:-}" ''
}
