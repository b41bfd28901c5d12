#!/usr/bin/env bats
# Which module a name means, beside the real Lmod and Environment Modules.
# shellcheck source=../lib/modules.bash
source "$BATS_TEST_DIRNAME/../lib/modules.bash"

setup() {
	isolate "$BATS_TEST_TMPDIR"
	export MODULEPATH=$PWD/core
	unset LMOD_ROOT LMOD_MODULERC LMOD_MODULERCFILE MODULERCFILE
}

tcl() {
	mkdir -p "${1%/*}"
	printf '%s\n' '#%Module' "${@:2}" >"$1"
}

status_of() {
	ohpcgen check-modules --inventory --host n1 "${@:2}" |
		jq -r --arg name "$1" '.folders[0].modules[] | select(.name == $name).status'
}

# needing SYSTEM STATUS NAME...: a module that loads the name has that status, and loads if it is ok.
needing() {
	local name loads
	use_modules "$1"
	for name in "${@:3}"; do
		tcl core/user/1 "${FIRST:-}" "module load $name"
		same "$name $(status_of user/1)" "$name $2"
		loads=$(module load user/1 2>/dev/null && [[ $LOADEDMODULES == *user/1* ]] && echo yes || echo no)
		same "$name $loads" "$name $([[ $2 == ok ]] && echo yes || echo no)"
	done
}

@test "the start of a version, a hidden name and a folder of folders" {
	for name in a/1.2.3 b/1-site c/1_x d/1a e/12 .dot/1 mpi/open/5.0 marked/x/1; do
		tcl core/$name
	done
	tcl core/marked/.version 'set ModulesVersion x'
	needing lmod ok a/1 a/1.2.3.lua b/1 c/1 .dot/1 mpi/open mpi/open/5 marked
	needing lmod broken d/1 e/1 .dot
	needing lmod broken mpi
	same "$(status_of user/1 --load none)" undecided
	needing tcl ok mpi
}

@test "aliases and symbols, from each kind of file" {
	tcl core/a/1
	tcl core/b/1
	tcl core/c/1
	tcl core/.modulerc 'module-alias first a/stable' 'module-alias second first' '# module-alias old a'
	tcl core/a/.modulerc 'module-version /1 stable; module-version a/stable prod'
	tcl core/b/.version 'module-version b/1 stable'
	printf '%s\n' 'module_version("c/1",' '  "stable")' '-- module_version("c/1", "old")' >core/c/.modulerc.lua
	tcl ./rc 'module-alias site a/1'
	needing lmod broken site second old c/old
	export MODULERCFILE=$PWD/rc
	needing lmod ok first a/prod b/stable c/stable site
}

@test "a module that a modulerc file hides is nobody's default" {
	tcl core/a/1
	tcl core/b/1
	tcl core/c/1
	tcl core/a/.modulerc 'hide-version a/1'
	echo "hide_modulefile(\"$PWD/core/b/1\")" >core/b/.modulerc.lua
	needing lmod ok a/1 b/1
	needing lmod broken a b
	ohpcgen check-modules --inventory --require a/1
	run -1 ohpcgen check-modules --inventory --require a
	tcl core/c/.modulerc 'module-hide --soft c'
	needing tcl ok c
	tcl core/c/.modulerc 'module-hide c'
	needing tcl broken c
}

@test "a module that is forbidden is broken, and does not count in a listing" {
	for name in a/1 a/2 b/1 c/1 d/1; do
		tcl core/$name
	done
	tcl core/.modulerc 'module-forbid --message {use a/2; d} a/1' 'module-hide --hard b' \
		'module-forbid --after 2001-01-01 c/1'
	needing tcl ok a/2 d
	needing tcl broken a/1 b/1
	needing tcl broken c/1
	same "$(status_of user/1 --load none)" undecided
	module -t avail 2>n1.txt
	ohpcgen check-modules --require a/2 n1.txt
	run -1 ohpcgen check-modules --require a/1 n1.txt

	# Lmod has these from 8.8, which is newer than Debian's.
	rm core/.modulerc
	printf '%s\n' 'forbid{message = "use (d)",' '  name = "a/1"}' 'hide{name = {"b"}, kind = "hard"}' \
		'forbid{name = "c/1", notGroupA = {"d"}}' >core/.modulerc.lua
	same "$(for name in a/1 a/2 b/1 c/1 d/1; do status_of $name --load none; done | xargs)" 'broken ok broken undecided ok'
}

@test "a folder that is appended to MODULEPATH comes last" {
	tcl core/a/1
	tcl more/a/1 'error no'
	FIRST="module use --append $PWD/more" needing lmod ok a/1
	FIRST="module use $PWD/more" needing lmod broken a/1
}
