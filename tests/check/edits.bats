#!/usr/bin/env bats
# A check after an edit takes much from the last one, and must still say what a fresh one says.
# shellcheck disable=SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

# verdicts EXPECTED [ARGUMENT...]: the statuses, on one line.
verdicts() {
	run --separate-stderr ohpcgen check-repos --json --repo repo "${@:2}"
	same "$(statuses | xargs)" "$1"
}

solves() {
	run --separate-stderr ohpcgen check-repos -v --repo repo "$@"
	sed -n 's/^the solver ran \([0-9]*\) times.*/\1/p' <<<"$stderr"
}

@test "only the installations that an edit can reach are solved again" {
	repository repo 'glue 1-1 ; requires base'
	handwritten base
	handwritten app 'Requires: glue'
	handwritten other
	same "$(solves)" 3
	same "$(solves)" 0
	VERSION=2.0 handwritten base
	same "$(solves)" 2
	same "$(solves --no-cache)" 3
}

@test "an edit is seen through a published package that needs the workspace's" {
	repository repo 'glue 1-1 ; requires base < 2'
	handwritten base
	handwritten app 'Requires: glue'
	verdicts 'app ok base ok'
	VERSION=2.0 handwritten base
	verdicts 'app uninstallable base ok'
	handwritten base 'Conflicts: app'
	verdicts 'app uninstallable base ok'
	handwritten base
	verdicts 'app ok base ok'
}

@test "a new package that hides a published one is seen by those who never named it" {
	repository repo 'glue 1-1 ; requires base >= 2' 'base 2-1'
	handwritten app 'Requires: glue'
	verdicts 'app ok'
	handwritten base
	verdicts 'app uninstallable base ok'
}

@test "a change in the repository is seen" {
	repository repo 'glue 1-1'
	handwritten app 'Requires: glue'
	verdicts 'app ok'
	repository repo 'glue 1-1 ; conflicts app'
	verdicts 'app uninstallable'
}

@test "an edit to a snapshot is seen" {
	repository repo 'glue 1-1 ; requires base < 2'
	handwritten base
	handwritten app 'Requires: glue'
	ohpcgen snapshot --repo repo -o snap
	json 0 check-repos --env snap
	grep -rlZ 'base < 2' snap | xargs -0 sed -i 's/base < 2/base > 2/'
	json 1 check-repos --env snap
}

@test "the scheduler reads a spec anew when its config or an included file changes" {
	repository repo 'el-only 1-1'
	mkdir specs/app
	handwritten app 'Source1: needs.inc' '%include %{SOURCE1}'
	mv specs/app.spec specs/app
	printf '%s\n' 'BuildRequires: make' >specs/app/needs.inc
	touch prjconf
	verdicts 'app ok' --prjconf prjconf
	printf '%s\n' '%if 0%{?rhel}' 'BuildRequires: el-only' '%endif' >specs/app/needs.inc
	verdicts 'app unresolvable' --prjconf prjconf
	printf '%s\n' 'Macros:' '%rhel 9' ':Macros' >prjconf
	verdicts 'app ok' --prjconf prjconf
}

# agrees ARGUMENT...: a check says the same with the cache as without. That is left in `fresh`.
agrees() {
	ohpcgen check-repos --json "$@" >cached 2>&1 || true
	ohpcgen check-repos --json --no-cache "$@" >fresh 2>&1 || true
	diff fresh cached
}

@test "a conflict with a soname that a rebuilt package had counts whoever else asks for it" {
	repository repo 'libx 1-1 ; provides libx.so.1'
	handwritten app
	handwritten libx
	handwritten tool 'Requires: libx' 'Conflicts: libx.so.1'
	verdicts 'app ok libx ok tool uninstallable'
	handwritten app 'Requires: libx.so.1'
	verdicts 'app ok libx ok tool uninstallable'
}

@test "a second check still warns about a package that only makes a condition true" {
	repository repo 'libx 1-1 ; provides libx.so.1' 'switch 1-1 ; requires libx.so.1' 'plugin 1-1'
	handwritten libx
	handwritten app 'Requires: (plugin if switch else absent)'
	agrees --repo repo
	agrees --repo repo
	contains "$(<cached)" 'whether libx provides libx.so.1 needed by switch'
}

@test "a form feed among the dependencies does not garble the scheduler's kept reading" {
	repository repo
	touch prjconf
	handwritten app $'BuildRequires: \f make'
	agrees --repo repo --prjconf prjconf
	agrees --repo repo --prjconf prjconf
}

@test "a package that newly offers a name or a path is seen by those who never met it" {
	repository repo 'glue 1-1 ; provides libglue.so.1 ; file /usr/bin/glue'
	handwritten app 'Requires: libglue.so.1 /usr/bin/glue'
	handwritten glue
	handwritten other
	agrees --repo repo
	handwritten other 'Provides: libglue.so.1' 'Requires: absent'
	verdicts 'app uninstallable glue ok other uninstallable'
	AFTER=/usr/bin/glue handwritten other 'Requires: absent'
	verdicts 'app uninstallable glue ok other uninstallable'
}

@test "an edit to any list of a package is seen by its users" {
	repository repo 'glue 1-1 ; requires api >= 2' 'extra 1-1'
	handwritten app 'Requires: glue extra'
	handwritten base 'Provides: api = 2'
	verdicts 'app ok base ok'
	handwritten base 'Provides: api = 1'
	verdicts 'app uninstallable base ok'
	for line in 'Conflicts: extra' 'Obsoletes: extra' 'Requires: (absent if extra)'; do
		handwritten base 'Provides: api = 2' "$line"
		verdicts 'app uninstallable base ok'
	done
}

@test "the solver's answers are not shared between architectures or module streams" {
	write_node_modules
	printf '%s\n' 'glue 1-1 noarch ; requires node < 22' 'node 16-1.m' 'node 22-1.m' |
		rpmmd repo --modules modules.yaml
	handwritten app 'BuildArch: noarch' 'Requires: glue'
	touch prjconf
	workspace 'environments: {here: {repos: [repo], rules: solver, prjconf: prjconf}}'
	json 0 check-repos --env here
	json 1 check-repos --env here --arch aarch64
	echo 'ExpandFlags: module:node-22' >prjconf
	json 1 check-repos --env here
}

@test "the scheduler's reading is not shared between architectures or definitions" {
	repository repo
	touch prjconf
	handwritten app '%ifarch aarch64' 'BuildRequires: %(echo make)' '%endif' \
		'%if 0%{?late}' 'BuildRequires: %(echo make)' '%endif'
	verdicts 'app ok' --prjconf prjconf
	agrees --repo repo --prjconf prjconf --define 'late 1'
	contains "$(<cached)" 'and ask for'
	echo 'make 4.3-1 noarch' | rpmmd repo
	agrees --repo repo --prjconf prjconf --arch aarch64
	contains "$(<cached)" 'and ask for'
}

@test "a check with --no-cache writes nothing to the cache" {
	repository repo 'glue 1-1'
	touch prjconf
	handwritten app 'Requires: glue'
	text 0 check --repo repo --prjconf prjconf --no-cache
	same "$(find "$XDG_CACHE_HOME" -type f 2>/dev/null)" ''
}

# One of the lines that can change what is installed. `names` are the packages and their aliases.
random_line() {
	local names=(w{0..5} p{0..5} v{0..2} /usr/bin/tool) limits=('' '' '' ' >= 2' ' < 2')
	local name=${names[RANDOM % 16]} limit=${limits[RANDOM % 5]}
	[[ $name != /* ]] || limit=''
	case $((RANDOM % 10)) in
	0) line="Conflicts: $name$limit" ;;
	1) line="Provides: v$((RANDOM % 3)) = $((RANDOM % 3))" ;;
	2) line="Requires: ($name or p$((RANDOM % 6)))" ;;
	3) line="BuildRequires: $name$limit" ;;
	4) line="Obsoletes: p$((RANDOM % 6))" ;;
	*) line="Requires: $name$limit" ;;
	esac
}

@test "after any of many edits, the cached answers are those of a run without a cache" {
	repository repo 'p0 1-1 ; provides v0 = 1' 'p1 2-1 ; requires w0' 'p2 1-1 ; requires v1 ; provides v2' \
		'p3 2-1 ; provides v1 = 2 ; listed /usr/bin/tool' 'p4 1-1 ; requires w1 < 2 ; provides v0 = 2' \
		'p5 2-1 ; conflicts w2 >= 2' 'w5 3-1'
	local number line seen='' rules=(obs solver)
	for number in {0..4}; do
		handwritten "w$number"
	done
	RANDOM=${SEED:-7}
	for step in $(seq "${EDITS:-60}"); do
		number=$((RANDOM % 6))
		random_line
		VERSION=$((RANDOM % 2 + 1)) handwritten "w$number" "$line"
		((step % 7)) || rm -f specs/w5.spec
		workspace "environments: {here: {repos: [repo], rules: ${rules[step / 30 % 2]}}}"
		echo "step $step"
		agrees --env here
		seen+=$(grep -oP '"status": "\K[a-z-]+' fresh)
	done
	for status in ok uninstallable unresolvable; do
		contains "$seen" "$status"
	done
}
