#!/usr/bin/env bats
# check-modules behind the real srun, pdsh, dshbak and clush. Every node is this machine.
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/modules.bash
source "$BATS_TEST_DIRNAME/../lib/modules.bash"

# An inventory of these is several times the 1024 bytes at which srun cuts a line.
setup() {
	isolate "$BATS_TEST_TMPDIR"
	mkdir -p core/tool
	for version in {1..100}; do
		echo '#%Module' >"core/tool/$version"
	done
	export MODULEPATH=$PWD/core LMOD_IGNORE_CACHE=1
}

# in_slurm NODES: runs standard input there. `take` prints a node's inventory.
in_slurm() {
	unshare --net --pid --fork true || skip 'Slurm needs root'
	printf '#!/bin/bash\nexec %q check-modules --inventory\n' "$OHPCGEN" | install /dev/stdin take
	"$ROOT/tests/lib/slurm-lab" "$1" bash -c "$(cat)" </dev/null 3>&-
}

# qualified STATUS FILE
qualified() {
	run "-$1" --separate-stderr ohpcgen check-modules --require tool/100 "$2"
}

@test "srun: whole answers, a failing task, a cancelled step and nodes that are gone" {
	in_slurm 'n[1-3]' <<-'END'
		srun -N3 -l ./take >whole 2>&1
		srun -l -N1 ./take : -N2 ./take >parts 2>&1
		srun -N3 -l bash -c './take; [[ $SLURMD_NODENAME != n2 ]]' >failing 2>&1

		# stalled FILE: n3 never answers.
		stalled() {
			srun -N3 -l bash -c '[[ $SLURMD_NODENAME == n3 ]] && exec sleep 600; ./take' >"$1" 2>&1 &
			until [[ $("$OHPCGEN" check-modules --require tool "$1" 2>/dev/null) == 'n[1-2]' ]]; do
				((SECONDS < 200)) || exit 1
				sleep 0.2
			done
		}
		stalled cancelled
		scancel --partition all
		wait
		stalled down
		scontrol update nodename=n3 state=down reason=test
		wait
		kill "$(<slurm/n2.pid)"
		while [[ -e slurm/n2.pid ]] && ((SECONDS < 200)); do sleep 0.2; done
		srun -N2 -l ./take >unreachable 2>&1
		true
	END
	(($(wc -l <whole) > 6))
	for file in whole parts; do
		qualified 0 $file
		same "$output" 'n[1-3]'
	done
	qualified 1 failing
	same "$output" 'n[1,3]'
	contains "$stderr" 'n2: Exited with exit code 1'
	qualified 1 cancelled
	contains "$stderr" "some nodes: srun says 'Job step aborted'"
	qualified 1 down
	contains "$stderr" 'n3: Node failure'
	run ohpcgen check-modules unreachable
	((status))
	contains "$output" 'n2: Communication connection failure'
}

@test "Slurm reads a host list of ours as the same nodes" {
	local names=(n{8..11} n0{08..12} r{1,2}-n0{1,2} r3-n01 c{1,2}-ib c{1,2}r{1,3}n{1,2} login) name
	for name in "${names[@]}"; do
		printf '%s\n' "$name: /m:" "$name: tool/100"
	done >all
	qualified 0 all
	contains "$output" 'r[1-2]-n[01-02]'
	printf '%s\n' ClusterName=lab SlurmctldHost=localhost >slurm.conf
	same "$(SLURM_CONF=$PWD/slurm.conf scontrol show hostnames "$output" | sort)" \
		"$(printf '%s\n' "${names[@]}" | sort)"
}

@test "the parts of a heterogeneous job may each have a task 0" {
	for node in 0 1; do
		ohpcgen check-modules --inventory --host n$node | fold -w 1024 | sed "s/^/P$node  0: /" >part$node
	done
	paste -d '\n' part0 part1 >all
	qualified 0 all
	same "$output" 'n[0-1]'
}

@test "pdsh, dshbak and clush, with inventories and Lmod's listings, and a node that fails" {
	install /dev/stdin node <<-'END'
		#!/bin/bash
		if [[ $2 == inventory ]]; then
			"$OHPCGEN" check-modules --inventory --host "$1"
		else
			/usr/share/lmod/lmod/libexec/lmod bash -t avail >/dev/null
		fi
		[[ $1 != n3 ]]
	END
	local answer options
	for answer in inventory listing; do
		pdsh -R exec -w 'n[1-3]' ./node %h $answer >pdsh.out 2>&1
		dshbak -c <pdsh.out >dshbak.out
		for options in '' -B; do
			clush $options -R exec -w 'n[1-3]' ./node %h $answer </dev/null >"clush$options.out" 2>&1
		done
		# As clush counts on when the nodes are slow.
		{ printf 'clush: 2/3\r' && cat clush-B.out; } >slow.out
		for file in *.out; do
			qualified 1 "$file"
			same "$output" 'n[1-2]'
			same "$(grep -v ^note <<<"$stderr" | sed 's/: .*exited with/:/')" 'no usable answer from n3: exit code 1'
		done
	done
}
