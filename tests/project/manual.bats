#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"

teardown() {
	obs_stop
}

follow() {
	PATH=${OHPCGEN%/*}:$PATH run -0 "$ROOT/tests/lib/run-examples" "$ROOT/$1"
	[[ $output == [1-9]*' commands printed what the page says' ]]
}

# bats test_tags=plain
@test "the README's examples print what it says" {
	follow README.md
}

@test "the tutorial can be followed from new to push" {
	OBS_LAB_ARCHS='x86_64 aarch64' obs_start
	for project in openSUSE:Leap:15.{5,6} {Alma,Rocky}Linux:9; do
		OBS_LAB_ARCHS='x86_64 aarch64' obs_project "$project" standard <<<'Type: spec'
	done
	printf '[general]\napiurl = %s\n[%s]\nuser = lab\npass = lab\nallow_http = 1\n' \
		"$OBS_API" "$OBS_API" >"$HOME/.oscrc"
	USER=lab follow docs/tutorial.md
	contains "$(obs_names /source/home:lab:stack/greet)" 'greet-1.0.tar.gz greet.spec'
}

@test "every link in the manual leads somewhere, and the README lists every page" {
	for page in "$ROOT"/README.md "$ROOT"/docs/*.md; do
		[[ $page == */README.md ]] || contains "$(<"$ROOT/README.md")" "(docs/${page##*/})"
		while IFS='#' read -r file anchor; do
			target=${page%/*}/${file:-${page##*/}}
			[[ -e $target ]] && { [[ -z $anchor ]] ||
				sed -n 's/^##* //p' "$target" | tr 'A-Z ' a-z- | tr -dc 'a-z0-9_\n-' | grep -qxe "$anchor"; } ||
				broken+=" ${page##*/}:$file#$anchor"
		done < <(grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))' "$page")
	done
	same "${broken:-}" ''
}
