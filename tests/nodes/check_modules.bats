#!/usr/bin/env bats
# shellcheck source=../lib/modules.bash
source "$BATS_TEST_DIRNAME/../lib/modules.bash"

# tcl FILE LINE...
tcl() {
	mkdir -p "${1%/*}"
	printf '%s\n' '#%Module' "${@:2}" >"$1"
}

program() {
	install -D /bin/true "$1"
}

# take HOST [OPTION...]: the inventory of the modules in core/.
take() {
	MODULEPATH=$PWD/core ohpcgen check-modules --inventory --host "$@"
}

statuses() {
	take here "$@" | jq -r '.folders[] | .via as $via | .modules[] |
		"\($via + [.name] | join(" ")): \([.status] + .problems | join(": "))"' | sed "s|$PWD/||g" | sort
}

# sample HOST MODULE...: an inventory in which these are fine.
sample() {
	jq -nc --arg host "$1" '{format: 1, $host, folders: [{path: "/m", via: [],
		modules: [$ARGS.positional[] | {name: ., status: "ok"}]}]}' --args "${@:2}"
}

hierarchy() {
	tcl core/gnu14/14 "prepend-path MODULEPATH $PWD/gnu14"
	tcl gnu14/openmpi5/5 "module use $PWD/gnu14-openmpi5"
	tcl gnu14/mpich/3 "module use $PWD/gnu14-mpich"
	tcl gnu14/gsl/2
	tcl gnu14-openmpi5/fftw/3 'depends-on gsl'
	tcl gnu14-mpich/fftw/3
}

@test "an inventory is one versioned line, needs no workspace, and walks the hierarchy" {
	hierarchy
	tcl core/stack/1 'module load gnu14' 'module load openmpi5 fftw'
	tcl core/early/1 'module load gsl'
	tcl gnu14/circle/1 "module use $PWD/core" 'depends-on circle'
	ln -s .. core/stack/up
	OHPCGEN_DATA_DIR=/nowhere run -0 take lean1
	[[ ${#lines[@]} == 1 && $output == '{"format":1,"host":"lean1",'* && $output != *' '* ]]
	same "$(statuses)" "$(sort <<-'EOF'
		early/1: broken: it needs gsl, which is not there
		gnu14/14: ok
		gnu14/14 circle/1: ok
		gnu14/14 gsl/2: ok
		gnu14/14 mpich/3: ok
		gnu14/14 mpich/3 fftw/3: ok
		gnu14/14 openmpi5/5: ok
		gnu14/14 openmpi5/5 fftw/3: ok
		stack/1: ok
	EOF
	)"
}

@test "an inventory is the same whatever is loaded" {
	hierarchy
	for system in lmod tcl; do
		export MODULEPATH=$PWD/core
		use_modules $system
		before=$(ohpcgen check-modules --inventory)
		module load gnu14 openmpi5
		contains "$MODULEPATH" gnu14-openmpi5
		same "$(ohpcgen check-modules --inventory)" "$before"
	done
}

@test "an inventory checks paths, programs, links and needs by reading alone" {
	program ok/bin/tool
	mkdir -p empty/bin link/bin script/bin lib
	ln -s /cvmfs/gone link/bin/hipcc
	ln -s libx.so.1 lib/libx.so
	echo '#!/no/perl -w' | install /dev/stdin script/bin/hipcc
	for name in ok empty link script gone; do
		tcl core/$name/1 "prepend-path PATH $PWD/$name/bin:/usr/bin"
	done
	tcl core/lib/1 "prepend-path LD_LIBRARY_PATH $PWD/lib"
	tcl core/man/1 "prepend-path MANPATH $PWD/man"
	tcl core/cxx/1 "setenv CXX $PWD/ok/bin"
	tcl core/guard/1 "if {![file exists $PWD/mount]} { error {not mounted} }"
	tcl core/user/1 'depends-on ok man'
	tcl core/shell/1 "prepend-path PATH [exec touch $PWD/ran]"
	# shellcheck disable=SC2016 # it is Tcl's
	tcl core/typo/1 'set version 1' 'module-whatis $verison'
	echo 'whatis("x"' >core/ok/2.lua
	tcl core/any/1 'depends-on ok/1' 'depends-on ok/stable'
	tcl core/ok/.modulerc 'module-version /1 stable'
	same "$(statuses --load none | grep -v ^user)" "$(sort <<-'EOF'
		any/1: ok
		cxx/1: broken: CXX names ok/bin, which is not a program
		empty/1: broken: PATH names empty/bin, which holds no program
		typo/1: broken: line 3: it reads $verison, which it never sets
		gone/1: broken: PATH names gone/bin, which is not there
		guard/1: broken: it refuses to load: not mounted
		lib/1: broken: the library lib/libx.so is a link to libx.so.1, which is not there
		link/1: broken: the program link/bin/hipcc is a link to /cvmfs/gone, which is not there
		man/1: broken: MANPATH names man, which is not there
		ok/1: ok
		ok/2: broken: line 2: expected ')' before the end of the file
		script/1: broken: the program script/bin/hipcc needs /no/perl, which is not there
		shell/1: undecided: line 2: cannot tell what it adds to PATH without running it
	EOF
	)"
	contains "$(statuses --load none)" 'user/1: broken: it needs man/1, which is broken: it may need ok/2, which'
	contains "$(statuses --load none --ignore-variable MANPATH)" 'man/1: ok'
	[[ ! -e ran ]]
}

@test "an inventory and both systems' listings agree on what modules there are" {
	for name in foo/1.0 foo/2.0 foo/.hidden foo/1.0~ deep/x/1 null .git/x; do
		tcl core/$name
	done
	tcl core/foo/.modulerc 'module-version foo/1.0 default stable' 'module-alias other foo/2.0'
	tcl core/deep/x/.version 'set ModulesVersion 1'
	echo 'Not a module.' >core/README
	take inventory >inventory.json
	export MODULEPATH=$PWD/core
	for system in lmod tcl; do
		use_modules $system
		module load null
		module -t avail 2>$system.txt
	done
	run -0 ohpcgen check-modules inventory.json lmod.txt tcl.txt
	contains "$output" '4 of 4 modules present on inventory,lmod,tcl'
	contains "$output" 'lmod,tcl gave only a listing'
	sed -i /2.0/d tcl.txt
	run -1 --separate-stderr ohpcgen check-modules --require foo/2.0 lmod.txt tcl.txt
	same "$output" lmod
}

@test "what is missing only because its compiler is, is counted and not listed" {
	hierarchy
	take n1 >all
	rm gnu14-mpich/fftw/3
	take n2 >>all
	hierarchy
	rm gnu14/openmpi5/5
	take n3 >>all
	run -1 ohpcgen check-modules all
	same "$output" 'gnu14/14 mpich/3 fftw/3
  missing on n2
gnu14/14 openmpi5/5
  missing on n3, and with it 1 module below it
3 of 6 modules fine on n[1-3]'
	run -1 ohpcgen check-modules --json all
	same "$(jq -c '.faults[2]' <<<"$output")" \
		'{"module":"fftw/3","via":["gnu14/14","openmpi5/5"],"status":"missing","nodes":"n3","problems":[]}'
}

@test "--require keeps to the compiler and MPI that it names" {
	hierarchy
	take n1 >all
	rm gnu14-mpich/fftw/3
	take n2 >>all
	hierarchy
	echo "prepend-path PATH $PWD/gone" >>gnu14/mpich/3
	take n3 >>all
	run -0 ohpcgen check-modules --require 'gnu14 openmpi5' --require fftw/3 all
	same "$output" 'n[1-3]'
	run -1 --separate-stderr ohpcgen check-modules --require gnu14,mpich,fftw all
	same "$output" n1
	# shellcheck disable=SC2154 # bats sets it
	contains "$stderr" 'n2: fftw is missing'
	contains "$stderr" 'n3: gnu14/14 mpich/3 is broken: PATH names'
	run -1 --separate-stderr ohpcgen check-modules --require fft all
	same "$output" ''
}

@test "a module that cannot be judged qualifies only on request" {
	# shellcheck disable=SC2016 # it is Tcl's
	tcl core/foo/1 'prepend-path PATH $env(SITE)/bin'
	run -1 take n1 --load none --require foo
	run -0 take n1 --load none --require foo --allow-undecided
	same "$output" n1
	take n1 --load none >all
	run -1 ohpcgen check-modules all
	run -0 ohpcgen check-modules --allow-undecided all
}

@test "srun's labels, with long lines cut anywhere and tasks taking turns" {
	tcl core/foo/1
	tcl core/bad/1 'error {a "quoted" \{ and a \\ backslash}'
	for width in 1 7 1024; do
		paste -d '\n' <(take lean1 | fold -w $width | sed 's/^/ 9: /') \
			<(take lean2 | fold -w $width | sed 's/^/10: /') | sed '1i srun: job 7 queued' >all
		run -0 ohpcgen check-modules --require foo <all
		same "$output" 'lean[1-2]'
	done
}

@test "pdsh's and clush's labels name the node, and a group may share a block" {
	{
		echo 'n1: Welcome to the cluster'
		sample n1.example.org a/1 b/1 | sed 's/^/n1: /'
		sample whatever a/1 | sed 's/^/n2: /'
	} >pdsh
	run -1 ohpcgen check-modules pdsh
	contains "$output" $'b/1\n  missing on n2\n1 of 2 modules fine on n[1-2]'
	rule=---------------
	printf '%s\n' $rule 'n[01-03] (3)' $rule /m: a/1 b/1 $rule n04 $rule /m: a/1 >blocks
	printf '%s\n' 'n[05-06]: /m:' 'n[05-06]: b/1' >gathered
	sample image b/1 | sed 's/^/n[07-08]: /' >>gathered
	run -1 --separate-stderr ohpcgen check-modules --require b/1 blocks gathered
	same "$output" 'n[01-03,05-08]'
}

@test "listings under srun's task numbers need the host's name" {
	printf '%s\n' '0: lean1' '1: /m:' '0: /m:' '0: a/1' '1: a/1' >all
	run -1 ohpcgen check-modules --require a all
	contains "$output" 'no usable answer from task 1: its listing names no node'
	same "${lines[-1]}" lean1
}

@test "a node that gave no usable answer never qualifies" {
	{
		sample n1 a/1 | sed 's/^/n1: /'
		sample n2 a/1 | cut -c -60 | sed 's/^/n2: /'
		echo 'n3: bash: ohpcgen: command not found'
		printf '%s\n' 'n4: /m:' 'n4: a/1' 'pdsh@login: n4: ssh exited with exit code 255'
		printf '%s\n' 'n5: /m:' 'n5: a/1' 'clush: n[5-6] (2): exited with exit code 1'
		echo 'srun: error: n7: task 6: Killed'
		sample n8 a/1 | sed 's/^/n8: /; s/"format":1/"format":2/'
		sample n9 a/1 | sed 's/^/n9: /; s/"ok"/"fine"/'
		{ sample n10 a/1 && sample n10 b/1 && sample n11 a/1 && sample n11 a/1; } | sed 's/^/0: /'
		printf '%s\n' 'n12: ------ /m ------' 'n12: a/1'
		sample n13 a/1 | cut -c -60
		sample n14 a/1
	} >all
	: >n15.json
	run -1 --separate-stderr ohpcgen check-modules --require a/1 --nodes 'n[1-16]' all n15.json
	same "$output" 'n[1,11,14]'
	same "${stderr//no usable answer from /}" "n[2,13]: its inventory is damaged or cut short
n3: bash: ohpcgen: command not found
n4: ssh exited with exit code 255
n[5-6]: exited with exit code 1
n7: Killed
n8: its inventory is from a newer ohpcgen
n9: its JSON is not an inventory
n10: it gave two answers that differ
n12: its listing is in columns; use 'module -t avail'
n15: it gave no inventory or listing
n16: it gave no answer"
	run -1 ohpcgen check-modules all
}

@test "files as people save them give the same result" {
	mkdir clean saved
	sample n1 a/1 ü/1 >clean/n1.json
	sample n2 a/1 >clean/n2.json
	printf '%s\n' /m: a/1 ü/1 >clean/n3.txt
	jq . clean/n1.json >saved/n1.json
	cp clean/n[23].* saved
	sed -i '1s/^/\xef\xbb\xbf/; s/$/  \r\n\r/' saved/*
	run -1 ohpcgen check-modules clean
	contains "$output" $'ü/1\n  missing on n2'
	same "$(LC_ALL=C ohpcgen check-modules saved 2>&1)" "$output"
}

@test "bad input is refused, and control characters are spelled out" {
	MODULEPATH='' run -2 ohpcgen check-modules --inventory
	contains "$output" 'MODULEPATH is not set'
	run -2 take 'a b'
	run -2 take n1 extra
	run -2 take n1 --load some
	contains "$output" 'unsure, none or all'
	run -2 ohpcgen check-modules absent
	run -2 ohpcgen check-modules --require a </dev/null
	run -2 ohpcgen check-modules /dev/zero
	run -2 ohpcgen check-modules --require '' <<<"$(sample n1 a/1)"
	run -2 ohpcgen check-modules --nodes 'n[1-999999999]' <<<"$(sample n1 a/1)"
	contains "$output" 'limit of 1000000 names'
	run -2 ohpcgen check-modules <<<"$(sample 'n1;reboot' a/1)"
	printf '%s\n' lean1 /m: a/1 lean2 /m: b/1 >both.txt
	run -2 ohpcgen check-modules both.txt
	contains "$output" 'several listings'
	run -1 ohpcgen check-modules <<<"$(sample n1 $'a\e[2J' && sample n2 b)"
	contains "$output" 'a\x1b[2J'
}

@test "10,000 inventories, each with a module of its own" {
	"$ROOT/tests/bench/make-inventories" 10000 5 >all
	run -1 --separate-stderr ohpcgen check-modules --require rocm/5.6.0 all
	same "$(grep -o '^cn.00001-00096,00098-00193,' <<<"$output")" 'cn[00001-00096,00098-00193,'
	ohpcgen check-modules all >report || true
	same "$(grep -A 1 -x local/500 report)" $'local/500\n  missing on cn[00001-00499,00501-10000]'
}

@test "a module is broken where one that it needs lacks a program" {
	hierarchy
	program rocm/bin/hipcc
	program rocm/bin/rocminfo
	program fftw/bin/fftw-wisdom
	program fftw/bin/fftwf-wisdom
	tcl core/rocm/5.6.1 "prepend-path PATH $PWD/rocm/bin"
	tcl core/rocm/5.6.0
	tcl gnu14/kokkos/4 'depends-on rocm/5.6.1'
	tcl gnu14-mpich/trilinos/14 'depends-on kokkos'
	tcl core/any/1 'depends-on rocm'
	tcl gnu14-mpich/fftw/3 "prepend-path PATH $PWD/fftw/bin"
	tcl gnu14-openmpi5/solver/1 'depends-on fftw'
	take n1 >all
	rm rocm/bin/hipcc fftw/bin/fftwf-wisdom
	take n2 >>all
	run -1 --separate-stderr ohpcgen check-modules --require trilinos all
	same "$output" n1
	run -1 ohpcgen check-modules --json all
	same "$(jq -r '.faults[] | "\(.module) \(.status) on \(.nodes): \(.problems[0])"' <<<"$output")" \
		'any/1 undecided on n2: it may need rocm/5.6.1, which is broken
kokkos/4 broken on n2: it needs rocm/5.6.1, which is broken
fftw/3 broken on n2: it lacks fftwf-wisdom, which it has on other nodes
trilinos/14 broken on n2: it needs kokkos/4, which is broken
rocm/5.6.1 broken on n2: it lacks hipcc, which it has on other nodes'
}

@test "--require does not take the parallel build for the serial one" {
	hierarchy
	tcl gnu14/fftw/3
	take n1 >all
	rm gnu14/fftw/3
	take n2 >>all
	run -1 --separate-stderr ohpcgen check-modules --require 'gnu14 fftw' all
	same "$output" n1
	run -0 ohpcgen check-modules --require 'gnu14 mpich fftw' all
}

@test "a module of libraries alone is broken where their folder is empty" {
	mkdir -p fftw/lib fftw/lib64
	tcl core/fftw/3 "prepend-path LD_LIBRARY_PATH $PWD/fftw/lib" "prepend-path LD_LIBRARY_PATH $PWD/fftw/lib64"
	same "$(statuses)" 'fftw/3: broken: LD_LIBRARY_PATH names fftw/lib, which is empty'
	touch fftw/lib64/libfftw3.so
	same "$(statuses)" 'fftw/3: ok'
}
