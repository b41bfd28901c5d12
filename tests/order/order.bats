#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

chain() {
	handwritten app 'BuildRequires: (virtual >= 1 or other) make'
	handwritten lib 'Provides: virtual = 1' 'Requires: runtime'
	handwritten runtime 'BuildRequires: zlib-ohpc'
	handwritten user 'Requires: app'
	describe zlib <<<'level: standalone'
}

@test "a package comes after all that its build root holds" {
	chain
	text 0 order
	same "$output" $'lib\nuser\nzlib\nruntime\napp'
	json 0 order
	same "$(field '.packages[-1] | [.id, .stage, .needs, .direct]')" '["app",3,["lib","runtime"],["lib"]]'
	same "$(field '.cells[-1].needs')" '["lib/alma9/x86_64","runtime/alma9/x86_64"]'
}

@test "named packages keep the order that the others give them" {
	chain
	text 0 order app zlib
	same "$output" $'zlib\napp'
}

@test "--after lists what a change rebuilds" {
	chain
	text 0 order --after zlib
	same "$output" $'zlib\nruntime\napp'
	text 0 order --after lib --after user
	same "$output" $'lib\nuser\napp'
	text 2 order --after zlob
	contains "$stderr" "did you mean 'zlib'"
}

@test "--format dot draws the graph" {
	chain
	text 0 order --format dot app lib runtime
	same "$output" 'digraph order {
  rankdir=LR;
  "lib";
  "runtime";
  "app";
  "lib" -> "app";
  "runtime" -> "app" [style=dotted];
}'
}

@test "a cycle is reported, and #!BuildIgnore breaks it" {
	handwritten a 'BuildRequires: b'
	handwritten b 'Requires: c'
	handwritten c 'BuildRequires: a'
	text 1 order
	same "$output" $'b\na\nc'
	contains "$stderr" 'a build cycle runs through a and c'
	handwritten a 'BuildRequires: b' '#!BuildIgnore: c'
	text 0 order
}

@test "a broken spec leaves its place unknown" {
	handwritten a 'Nonsense: 1'
	text 1 order
	contains "$stderr" 'a is broken on alma9 x86_64'
}

@test "in the catalogue, or a checkout of OpenHPC, each cell follows what it BuildRequires" {
	rm -r ohpcgen.yaml specs
	local options=(-C "${OHPC_CHECKOUT:-.}" --distro leap15.5 --arch x86_64)
	ohpcgen query "${options[@]}" --json >query.json || [[ $OHPC_CHECKOUT ]]
	ohpcgen order "${options[@]}" >order.txt || [[ $OHPC_CHECKOUT ]]
	run -0 jq -rc --rawfile order order.txt '
		($order | split("\n")) as $order
		| [.cells[] | .place = ((.variant // .package) as $name | $order | index($name))] as $cells
		| ([$cells[] | {key: .packages[].name, value: .place}] | from_entries) as $places
		| [$cells[] | .place as $place | .build_requires[] | $places[split(" ")[0]] // empty | . < $place]
		| [length > 100, all]' query.json
	same "$output" '[true,true]'
}

@test "a long chain is ordered, and its failure is told by its ends" {
	repository repo
	need=absent
	for ((i = 0; i < 40; i++)); do
		handwritten "p$i" "BuildRequires: $need" "Requires: $need"
		need=p$i
	done
	same "$(ohpcgen order --json | jq -c '[.. | objects | select(.id? == "p39") | .stage, (.needs | length)]')" '[40,39]'
	run -1 --separate-stderr ohpcgen check-repos p39 --repo repo --json
	same "$(jq -c '.cells[0].problems[0].chain | [length, .[0, 15, 16, 31]]' <<<"$output")" '[32,"p38","p23","p15","p0"]'
	contains "$output" 'the first of 7 more packages'
}
