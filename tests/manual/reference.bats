#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

# lists_every_key PAGE [OPTION]: the page has the name and the sentences of each key of that schema.
lists_every_key() {
	local page key help count=0
	page=$(tr -s ' \n' ' ' <"$ROOT/docs/reference/$1")
	while read -r key help; do
		[[ $help == *' '*. && $page == *"**\`$key\`** ("*"). $help"* ]] || missing+=" $key"
		count=$((count + 1))
	done < <(ohpcgen schema "${@:2}" | jq -r '.. | .properties? // empty | to_entries[] |
		select(.value.allOf) | "\(.key) \(.value.description)"' | sort -u)
	same "${missing:-}" ''
	((count > 50))
}

@test "every key has a sentence, which is in the JSON Schema and on its page" {
	lists_every_key keys.md
	lists_every_key settings.md --workspace
}

@test "the JSON Schema gives a key's type and default, but no default for a required key" {
	same "$(ohpcgen schema | jq -c '.properties | [.release, .version] | map([.title, .default])')" \
		'[["text","1"],["text",null]]'
}

@test "every rule of lint and verify has a summary and an explanation" {
	for command in lint verify; do
		ohpcgen "$command" --rules --json | jq -e '.rules | length > 20 and
			all((.summary | test("\\w \\w.*[^.]$")) and (.explanation | endswith(".")))'
	done
}

@test "the examples of lint print what the page says" {
	follow docs/reference/lint.md
}

@test "the examples of descriptions print what the page says" {
	ohpcgen init
	follow docs/reference/descriptions.md
}

@test "the examples of workspaces print what the page says" {
	follow docs/reference/workspaces.md
}

@test "the examples of generated specs print what the page says" {
	follow docs/reference/specs.md
}
