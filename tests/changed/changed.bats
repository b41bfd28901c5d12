#!/usr/bin/env bats
# --changed: only what a change brings is a failure.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/checkout.bash
source "$BATS_TEST_DIRNAME/../lib/checkout.bash"

setup() {
	isolate "$BATS_TEST_TMPDIR"
	checkout
	component old standalone <<<$'Patch0: https://example.org/a.patch\nBuildRequires: never-heard-of'
	component base standalone </dev/null
	component user standalone <<<'BuildRequires: base-ohpc'
	commit_all
}

@test "lint: a known finding passes though its line moves, and a new one fails" {
	sed -i '1i # A new first line.' components/libs/old/SPECS/old.spec
	run -0 ohpcgen lint --changed HEAD
	contains "$output" '0 new errors and 0 new warnings in 6 cells; 1 more that HEAD has too'
	component new standalone <<<'Patch0: https://example.org/a.patch'
	run -1 ohpcgen lint --changed HEAD
	contains "$output" new.spec
	lacks "$output" old.spec
	same "$(git status --short)" $' M components/libs/old/SPECS/old.spec\n?? components/libs/new/'
}

@test "lint: a change counts in the packages that it did not touch" {
	component base standalone <<<'ExclusiveArch: x86_64'
	run -1 ohpcgen lint --changed HEAD
	contains "$output" 'user.spec:9: error: BuildRequires base-ohpc'
	git checkout -q .
	echo 'Requires: a-%{typo}' >>components/OHPC_macros
	run -1 ohpcgen lint --changed HEAD
	contains "$output" 'OHPC_macros:9: error: %{typo} stays'
}

@test "lint: the workspace may be a folder of the repository, or new in it" {
	mkdir sub
	git mv components ohpcgen.yaml sub
	run -1 ohpcgen -C sub lint --changed HEAD
	contains "$output" 'every problem counts as new, since HEAD cannot be checked'
	commit_all
	run -0 ohpcgen -C sub lint --changed HEAD
}

@test "an unknown revision, or no repository, is an error" {
	run -2 ohpcgen lint --changed nowhere
	contains "$output" "git knows no revision 'nowhere'"
	rm -rf .git
	GIT_CEILING_DIRECTORIES=$BATS_TEST_TMPDIR run -2 ohpcgen lint --changed HEAD
	contains "$output" '--changed needs a git repository'
}

@test "check-repos: a known problem passes, and a deletion fails" {
	echo 'bash 5.1-1' | "$ROOT/tests/lib/make-rpmmd" ../repo
	run -1 ohpcgen check-repos --repo ../repo
	run -0 ohpcgen check-repos --repo ../repo --changed HEAD
	rm -r components/libs/base
	run -1 ohpcgen check-repos --repo ../repo --changed HEAD
	contains "$output" base-ohpc
}

@test "check-repos: JSON tells known problems from new ones, also in one cell" {
	echo 'bash 5.1-1' | "$ROOT/tests/lib/make-rpmmd" ../repo
	sed -i 's/never-heard-of/& nor-this/' components/libs/old/SPECS/old.spec
	run -1 --separate-stderr ohpcgen check-repos --repo ../repo --changed HEAD --json --arch x86_64
	same "$(json '["{dependency} {known} {severity}".format(**p) for c in d["cells"] for p in c["problems"]]' <<<"$output")" \
		$'never-heard-of True warning\nnor-this False error'
	contains "$output" 'of 1 failing cell, 1 has a problem that HEAD does not have'
}

@test "check-repos: a change to OHPC_macros or to a template counts" {
	echo 'bash 5.1-1' | "$ROOT/tests/lib/make-rpmmd" ../repo
	echo 'BuildRequires: shared-tool' >>components/OHPC_macros
	run -1 ohpcgen check-repos --repo ../repo --changed HEAD base
	contains "$output" $'error: base is unresolvable on leap15.5 (2 cells)\n  needs shared-tool'
	git checkout -q .
	describe own </dev/null
	commit_all
	run -0 ohpcgen check-repos --repo ../repo --changed HEAD own
	mkdir -p templates/build
	echo '{{*in_preamble}}BuildRequires: template-tool' >templates/build/script.spec
	run -1 ohpcgen check-repos --repo ../repo --changed HEAD own
	contains "$output" $'error: own is unresolvable on leap15.5 (2 cells)\n  needs template-tool'
}
