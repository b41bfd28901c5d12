#!/usr/bin/env bats
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

@test "what stops one package from building and another from installing is explained once" {
	repository distro 'tool 1-1 ; requires gone'
	describe builder <<<'build_requires: [tool]'
	describe user <<<'requires: [gone]'
	text 1 check-repos --repo distro
	contains "$output" $'  needs tool\n  which needs gone\n  but nothing'
	contains "$output" $'user is uninstallable on alma9 (1 cell)\n  needs gone, as above\n'
	same "$(grep -c 'but nothing' <<<"$output")" 1
}

@test "resolve explains each missing dependency once" {
	repository distro 'one 1-1 ; requires gone' 'two 1-1 ; requires gone'
	text 1 resolve --repo distro one two
	contains "$output" $'  needs two\n  which needs gone, as above'
	same "$(grep -c 'but nothing' <<<"$output")" 1
	text 1 resolve --repo distro --install gone gone
	same "$(grep -c 'needs gone' <<<"$output")" 1
}

@test "a name that shares only its prefix and suffix with another is no slip for it" {
	repository distro 'libuuid-devel 1-1'
	text 1 resolve --repo distro libunwind-devel
	lacks "$output" 'did you mean'
	text 1 resolve --repo distro libuiud-devel
	contains "$output" "did you mean 'libuuid-devel'?"
}
