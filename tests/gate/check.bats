#!/usr/bin/env bats
# `ohpcgen check`: lint and check-repos as one verdict.
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

# rpmbuild stops at its %files.
doomed() {
	AFTER='%{dir} /usr/share/doomed' handwritten doomed "$@"
}

@test "a certain failure gives will-fail, and stops what needs it" {
	repository repo
	doomed
	run -1 rpmbuild -bb --nodeps -D "_topdir $PWD/top" specs/doomed.spec
	handwritten builds-on 'BuildRequires: doomed'
	handwritten runs-on 'Requires: doomed'
	handwritten fine
	json 0 check-repos --repo repo
	json 1 check --repo repo
	same "$(statuses)" $'builds-on dependency-failed\ndoomed will-fail\nfine ok\nruns-on uninstallable'
	same "$(field '.cells[] | select(.package == "doomed") | .problems[] | [.kind, .line]')" '["unexpanded-macro",9]'
	same "$(field .findings)" '[]'
	text 1 check --repo repo
	contains "$output" $'error: doomed will fail to build on alma9 (1 cell)\n  specs/doomed.spec:9: %{dir} is no macro'
	contains "$output" 'so builds-on cannot be built (1 cell)'
}

@test "naming a package changes no verdict, and shows no sibling's lesser findings" {
	repository repo
	VERSION=1.0rc1 doomed
	handwritten user 'BuildRequires: doomed'
	json 1 check user --repo repo
	same "$(statuses)" 'user dependency-failed'
	same "$(field '[.causes[].package, .findings]')" '["doomed",[]]'
}

@test "lint's other errors fail the command and leave the cell ok; its warnings need --strict" {
	repository repo
	VERSION=1.0rc1 handwritten early
	json 1 check --repo repo
	same "$(statuses) $(field '.findings[].rule')" 'early ok prerelease-version'
	handwritten early '%if 0%{?rhel_version}' 'BuildRequires: make' '%endif'
	text 0 check --repo repo
	contains "$output" '[obs-only-macro]'
	text 1 check --repo repo --strict
}

@test "a waiver lifts will-fail" {
	repository repo
	doomed '# ohpcgen: waive unexpanded-macro: Our project config defines it.'
	json 0 check --repo repo
	same "$(statuses) $(field '.waived | length')" 'doomed ok 1'
}

@test "one mistake is told once, though lint and check-repos both see it" {
	repository repo
	handwritten typo 'BuildRequirez: make'
	handwritten lacking 'Patch0: gone.patch'
	json 1 check --repo repo
	same "$(statuses)" $'lacking broken\ntypo broken'
	same "$(field '[.cells[].problems | length]')" '[1,1]'
	lacks "$(field '.findings[].rule')" parse-error
}

@test "each cell goes through rpm once" {
	repository repo
	handwritten counted "%global nothing %(echo once >>$PWD/count)"
	text 0 check --repo repo --no-cache
	same "$(<count)" once
}

@test "--changed spares a failure that the revision had, and what follows from it" {
	repository repo
	doomed
	handwritten user 'BuildRequires: doomed'
	git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm first
	json 0 check --repo "$PWD/repo" --changed HEAD
	same "$(field '[.cells[].problems[].known]')" '[true,true]'
	AFTER='%{doc} README' handwritten other
	json 1 check --repo "$PWD/repo" --changed HEAD
}

@test "every format has the failure" {
	repository repo
	doomed
	VERSION=1.0rc1 handwritten early
	text 1 check --repo repo --format github
	contains "$output" '::error file=specs/doomed.spec,line=9,title=unexpanded-macro::'
	contains "$output" '::error file=specs/early.spec,line=2,title=prerelease-version::'
	text 1 check --repo repo --format markdown
	contains "$output" '**will-fail**'
	contains "$output" '[prerelease-version]'
	text 1 check --repo repo --format junit
	same "$(xmllint --xpath 'string(//failure/@type)' - <<<"$output")" will-fail
	contains "$stderr" '[prerelease-version]'
}

@test "--watch shows what each save changes, and outlives a broken file" {
	repository repo
	describe tool <<<'summary: A tool'
	"$OHPCGEN" check --repo repo --watch >out 2>err 3>&- &
	watcher=$!
	checks() { timeout 100 bash -c 'until (($(grep -c ^watching err) >= $0)); do sleep 0.1; done' "$1"; }
	{
		checks 1 && first=$(<out)
		describe tool <<<'build_requires: absent' && checks 2
		describe tool <<<'nonsense: 1' && checks 3
		describe tool <<<'build_requires: [absent]' && checks 4
	} || true
	kill "$watcher"
	wait "$watcher" || true
	lacks "$first" absent
	grep -q '^+.*needs absent' out
	contains "$(<err)" "unknown key 'nonsense'"
	contains "$(tail -1 out)" 'no change; '
}

@test "--watch sees a save in a folder that 'packages' names" {
	repository repo
	workspace 'packages: [own]'
	handwritten tool
	mv specs own
	"$OHPCGEN" check --repo repo --watch >out 2>err 3>&- &
	watcher=$!
	timeout 100 bash -c 'until grep -q ^watching err; do sleep 0.1; done' || true
	sed -i '1a BuildRequires: absent' own/tool.spec
	timeout 30 bash -c 'until grep -q "needs absent" out; do sleep 0.1; done' || true
	kill "$watcher"
	wait "$watcher" || true
	contains "$(<out)" 'needs absent'
}

@test "the note on %prep counts the cells of the report, and no siblings" {
	repository repo
	AFTER=$'%prep\n%setup -q' handwritten lib 'Source0: https://example.org/lib-1.0.tar.gz'
	AFTER=$'%prep\n%setup -q' handwritten app 'Source0: https://example.org/app-1.0.tar.gz' 'BuildRequires: lib'
	text 0 check --repo repo app lib
	contains "$output$stderr" '%prep was not tried for 2 cells'
	text 0 check --repo repo app
	contains "$output$stderr" '%prep was not tried for 1 cell of app:'
}

@test "a note and a piece of advice are each given once" {
	handwritten tool 'BuildRequires: absent-one absent-two'
	git init -q
	git add .
	git -c user.name=test -c user.email=test@example.org commit -qm first
	text 0 check --env sample --changed HEAD
	same "$(grep -c 'is a sample' <<<"$stderr")" 1
	same "$(grep -c '^  needs absent' <<<"$output") $(grep -c '^  fix: ' <<<"$output")" '2 1'
}
