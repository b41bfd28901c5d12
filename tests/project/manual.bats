#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

# bats test_tags=plain
@test "the README's examples print what it says" {
	follow README.md
}

@test "every link in the manual leads somewhere, and the README lists every page" {
	for page in $(manual_pages); do
		[[ $page == */README.md ]] || contains "$(<"$ROOT/README.md")" "(${page#"$ROOT"/})"
		while IFS='#' read -r file anchor; do
			target=${page%/*}/${file:-${page##*/}}
			[[ -e $target ]] && { [[ -z $anchor ]] ||
				sed -n 's/^##* //p' "$target" | tr 'A-Z ' a-z- | tr -dc 'a-z0-9_\n-' | grep -qxe "$anchor"; } ||
				broken+=" ${page##*/}:$file#$anchor"
		done < <(grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))' "$page")
	done
	same "${broken:-}" ''
}
