#!/usr/bin/env bats
# A client sees the earlier repository or the next one, whatever stops the command.
# bats file_tags=slow
# shellcheck disable=SC2119 # the helpers' arguments are optional
# shellcheck source=../lib/publish.bash
source "$BATS_TEST_DIRNAME/../lib/publish.bash"

BEFORE='lib-1.0-1.x86_64 tool-1.0-1.x86_64'
AFTER='lib-1.0-1.x86_64 tool-1.1-1.x86_64'
NEXT=(publish rpms -o repo --sign site@example.org --keep 1 --no-install-check)

# Leaves the first state in ./first, published with these options, and a new build in ./rpms.
publish_first() {
	built lib 1.0-1
	built tool 1.0-1
	publish "$@"
	mv repo first
	built tool 1.1-1
}

is_tidy() {
	same "$(find repo -mindepth 1 -maxdepth 2 -printf '%f\n' | sed -E 's/-[0-9a-f-]{16,}$//' |
		LC_ALL=C sort | paste -sd ' ')" '.ohpcgen-lock .repodata alma9 ohpcgen.repo repodata signed'
	same "$(find repo -name '*.rpm' | wc -l)" 2
}

# stop_everywhere ACTION CALL...: has strace do that at each such system call in turn, until a run
# gets through. Each run starts from ./first, if there is one.
stop_everywhere() {
	local call count seen
	for call in "${@:2}"; do
		for ((count = 1; ; count++)); do
			rm -rf repo
			[[ ! -e first ]] || cp -a first repo
			TMPDIR=$BATS_TEST_TMPDIR ASAN_OPTIONS=detect_leaks=0 run strace -o trace -e "trace=$call" \
				-e "inject=$call:$1:when=$count" "$OHPCGEN" "${NEXT[@]}"
			grep -qE 'INJECTED|killed by' trace || break
			echo "$1 at $call number $count: $output"
			seen=nothing
			[[ ! -e first && ! -e repo/alma9 ]] || seen=$(listed)
			[[ $seen == "$AFTER" || ($status != 0 && $seen == "$BEFORE") ]]
			echo "$seen" >>outcomes
			ohpcgen "${NEXT[@]}" >/dev/null
			same "$(listed)" "$AFTER"
			contains "$(<repo/alma9/ohpcgen.repo)" repo_gpgcheck=1
			is_tidy
		done
		((count > 1))
	done
}

# Between two of these, nothing changes that a client could see. The names differ by arch.
CHANGES=('/^rename' '/^mkdir' '/^symlink' '/^unlink' '/^clone' sendfile)

@test "a kill at any point of an upgrade" {
	publish_first --sign site@example.org
	stop_everywhere signal=KILL "${CHANGES[@]}"
	same "$(sort -u outcomes)" "$BEFORE"$'\n'"$AFTER"
}

@test "a kill at any point while an unsigned repository gets signed" {
	publish_first
	stop_everywhere signal=KILL '/^rename'
	same "$(sort -u outcomes)" "$BEFORE"$'\n'"$AFTER"
}

@test "a kill at any point of the first run" {
	built lib 1.0-1
	built tool 1.1-1
	BEFORE=nothing stop_everywhere signal=KILL '/^rename' '/^symlink'
	contains "$(<outcomes)" nothing
}

@test "a write that fails late, as under a quota or on NFS, is never taken for success" {
	publish_first --sign site@example.org
	stop_everywhere error=EDQUOT '/^rename' fsync
	contains "$(<outcomes)" "$BEFORE"
}

@test "Ctrl-C leaves the repository as it was" {
	publish_first --sign site@example.org
	cp -a first repo
	ASAN_OPTIONS=detect_leaks=0 run ! strace -o trace -e inject=sendfile:signal=TERM "$OHPCGEN" "${NEXT[@]}"
	same "$(state repo)" "$(state first)"
}

# Gives the disk one more page at a time, until there is room.
fill_disk() {
	mkdir repo
	mount -t tmpfs -o size=1m tmpfs repo
	cp -a first/. repo
	local pages status
	for ((pages = 0; ; pages++)); do
		mount -o "remount,size=$(($(df --output=used repo | tail -1) + 4 * pages))k" repo
		ohpcgen "$@" 2>>errors && break || status=$?
		same "$status" 2
		same "$(state repo)" "$(state first)"
	done
	listed >outcome
}

@test "a disk that fills up at any point changes nothing" {
	publish_first --sign site@example.org
	unshare --map-root-user --mount bash -ec \
		"$(declare -f fill_disk ohpcgen same state listed); fill_disk ${NEXT[*]}"
	same "$(<outcome)" "$AFTER"
	contains "$(<errors)" 'No space left on device'
	contains "$(<errors)" "cannot sign 'tool-1.1-1.x86_64.rpm'"
	contains "$(<errors)" createrepo_c
	same "$(grep '^error' errors | grep -v 'nothing was published')" ''
}

@test "a client that has just read the earlier index still finds the files in it" {
	publish_first --sign site@example.org
	cp -a first repo
	signed
	cp first/alma9/repodata/repomd.xml{,.asc} repo/alma9/repodata/
	same "$(listed)" "$BEFORE"
}

@test "runs at the same time lose nothing" {
	local name runs=()
	for name in a b c; do
		built "$name" 1.0-1
	done
	for name in a b c; do
		ohpcgen publish "rpms/alma9/x86_64/$name" -o repo 3>&- &
		runs+=($!)
	done
	for name in "${runs[@]}"; do
		wait "$name"
	done
	same "$(listed)" 'a-1.0-1.x86_64 b-1.0-1.x86_64 c-1.0-1.x86_64'
}
