#!/usr/bin/env bats
# Slips that parse and resolve, but that a build or an install would not survive.
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

@test "what rpmbuild refuses at once is broken, and stops what needs it" {
	repository repo
	AFTER=$'%prep\n%patch -P 3 -p1' handwritten patching
	AFTER=$'%prep\n%setup -q' handwritten unpacking
	handwritten foreign 'ExclusiveOS: aix'
	for name in patching unpacking foreign; do
		run -1 rpmbuild -bb --nodeps -D "_topdir $PWD/top" "specs/$name.spec"
	done
	json 1 lint --rule parse-error
	same "$(field '[.findings[] | "\(.package):\(.line)"] | sort')" '["foreign:1","patching:10","unpacking:10"]'
	handwritten user 'BuildRequires: patching'
	json 1 check-repos --repo repo
	same "$(statuses)" $'foreign broken\npatching broken\nunpacking broken\nuser dependency-failed'
}

@test "a macro that only a later OBS knows excuses neither a script nor a missing macro" {
	repository repo 'el-only 1-1'
	handwritten asking '%bcond docs 0' '%if 0%{?rhel}' 'BuildRequires: el-only' '%endif'
	handwritten shell '%bcond docs 0' 'BuildRequires: %(echo make)'
	touch prjconf
	json 1 check-repos --repo repo --prjconf prjconf
	same "$(statuses)" $'asking unresolvable\nshell unresolvable'
}

@test "a spec in a folder of another name is not left out in silence" {
	repository repo
	handwritten good
	handwritten lost 'BuildRequires: nosuch'
	mkdir -p specs/group/deep specs/good
	touch specs/good/settings.yaml
	mv specs/lost.spec specs/group/deep
	text 2 check-repos --repo repo
	contains "$stderr" "specs/group/deep/lost.spec' would be left out"
	mv specs/group specs/.group
	text 0 check-repos --repo repo
}

@test "a limit in uses is spelled as the version is" {
	repository repo
	local version limit status
	while IFS='|' read -r version limit status; do
		describe lib <<<"version: $version"
		describe app <<<"uses: [lib $limit]"
		text "$status" check-repos app --repo repo
	done <<-'E'
		2.0rc1|<= 2.0beta1|1
		2.0|< 2.0rc1|1
		2.3.7-1|>= 2.3.7-2|1
		2.0rc1|= 2.0rc1|0
		2.0rc1|= 2.0~rc1|0
		2.0|>= 2.0rc1|0
		2.3.7-1|= 2.3.7-1|0
	E
}

@test "lint finds the local files that a description lacks" {
	describe lib <<<$'sources: [lib.tar.gz]\npatches: [here.patch, gone.patch]'
	mkdir specs/lib
	touch specs/lib/here.patch
	json 1 lint --rule missing-source
	same "$(field '.findings[] | "\(.line) \(.message | split(" ")[0])"')" $'1 lib.tar.gz\n2 gone.patch'
}

@test "a published subpackage does not stand in for that of a broken sibling" {
	repository repo 'lib-devel 0.9-1' 'lib-tools-ohpc 0.9-1'
	AFTER=$'%package devel\n%package -n %{name}-tools%{PROJ_DELIM}' handwritten lib 'Bogus: tag'
	handwritten one 'BuildRequires: lib-devel'
	handwritten two 'BuildRequires: lib-tools-ohpc'
	json 1 check-repos one two --repo repo
	same "$(statuses)" $'one dependency-failed\ntwo dependency-failed'
}

@test "order fails for a broken spec that may tie the named ones together" {
	handwritten lib
	handwritten app 'BuildRequires: lib' 'Bogus: tag'
	handwritten top 'BuildRequires: app'
	text 1 order --after lib lib top
	contains "$stderr" 'app is broken'
}

@test "a path that %files excludes is not provided" {
	repository repo
	AFTER=$'/opt/x/kept\n/opt/x/gone\n%exclude /opt/x/go*' handwritten lib
	handwritten one 'Requires: /opt/x/kept'
	handwritten two 'Requires: /opt/x/gone'
	json 1 check-repos --repo repo
	same "$(statuses)" $'lib ok\none ok\ntwo uninstallable'
}

@test "a mistyped switch is refused, and a package with no cell is named" {
	repository repo
	describe lib <<<'switches: {cuda: false}'
	describe app <<<'only: arch == aarch64'
	text 2 check-repos lib --repo repo --with cdua
	contains "$stderr" "no package has a switch 'cdua'; did you mean 'cuda'?"
	text 0 check-repos lib app --repo repo --with cuda
	contains "$stderr" "every chosen cell of 'app' is skipped"
}

@test "each command gives a cell the same id, and says which data is a sample" {
	describe lib </dev/null
	for command in query order check-repos; do
		json 0 "$command" --env sample
		field '.cells[].id' >>ids
	done
	same "$(uniq -c ids | awk '{ print $1, $2 != "null" }')" '3 1'
	json 0 resolve make --env sample
	same "$(field .environment.sample)" true
}
