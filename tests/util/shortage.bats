#!/usr/bin/env bats
# A run on a machine that is short of something gives the right answer or exits with 2, and leaves
# nothing wrong in any cache.
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

# A spec that uses every cache: its shell hides its complaints, one script has a syntax error and
# another a mistake for ShellCheck, and its second patch does not apply.
sample() {
	mkdir a-1
	seq 30000 >a-1/numbers
	tar -czf specs/a-1.tar.gz a-1
	printf '%s\n' '--- a/numbers' '+++ b/numbers' '@@ -1,2 +1,2 @@' -1 +one ' 2' >specs/good.patch
	sed s/-1$/-9/ specs/good.patch >specs/bad.patch
	AFTER=$'%prep\n%autosetup -p1\n%build\ncp numbers\n%install\nif true; then' VERSION=1 \
		handwritten a 'Source0: a-1.tar.gz' 'Patch0: good.patch' 'Patch1: bad.patch' \
		'BuildRequires: lib%(exec 2>/dev/null; echo $(echo 2 | cat | cat))'
	repository repo 'lib2 1-1'
	CHECK=("$OHPCGEN" check --repo repo --json -j 1)
	run -1 --separate-stderr "${CHECK[@]}"
	RIGHT=$output
	contains "$RIGHT" 'bad.patch does not apply'
	contains "$RIGHT" 'never closed'
	contains "$RIGHT" SC2225
}

# under COMMAND...: a first run, behind that command, must not change what the next one says.
under() {
	echo "under $*"
	rm -rf "$XDG_CACHE_HOME"
	run --separate-stderr "$@" "${CHECK[@]}"
	same "$("${CHECK[@]}")" "$RIGHT"
}

# bats test_tags=plain
@test "too few descriptors" {
	sample
	local count refusals=0
	for count in 6 8 10 13 16 {19..34..3}; do
		under prlimit "--nofile=$count" 3>&- 4>&-
		((status == 2)) || same "$output" "$RIGHT"
		[[ $stderr != *'run out of file descriptors'* ]] || refusals=$((refusals + 1))
	done
	((refusals))
	same "$output" "$RIGHT"
}

# bats test_tags=plain
@test "too little memory, or too low a limit on the size of files" {
	grep -q __asan_init "$OHPCGEN" && skip 'a sanitized program cannot start under these'
	sample
	local size
	for size in 40 60 80 100 120 160; do
		under prlimit "--as=$((size << 20))"
	done
	for size in 0 1000 100000; do
		under prlimit "--fsize=$size"
	done
}

# bats test_tags=plain
@test "no process can be started" {
	sample
	local call number
	for call in clone clone3 vfork; do
		for number in 1 2 3; do
			ASAN_OPTIONS=detect_leaks=0 under strace -f -o /dev/null -e "trace=$call" \
				-e "inject=$call:error=EAGAIN:when=$number"
			((status == 2)) || [[ $output == *'was not tried'* || $output == *'did not read'* ]] ||
				same "$output" "$RIGHT"
		done
	done
	contains "$stderr" 'this machine has run out of processes'
}

@test "a spec's shell that meets a full disk is an error that names the spec" {
	handwritten a "BuildRequires: lib%(test -e $PWD/mended || echo >/dev/full)"
	json 2 query
	contains "$stderr" "cannot evaluate 'a.spec': this machine has run out of disk space"
	touch mended
	json 0 query
}

@test "a spec's shell that is killed, or crashes, gives no lasting result" {
	handwritten a "BuildRequires: lib%(test -e $PWD/mended || kill -KILL \$\$; echo 2)"
	handwritten b "BuildRequires: lib%(test -e $PWD/mended || kill -SEGV \$\$; echo 2)"
	json 1 query
	contains "$(field '.cells[0].problems[0].message')" 'its shell was killed'
	touch mended
	json 0 query
	same "$(field '.cells[].build_requires[]')" $'lib2\nlib2'
}

@test "a bad day of bash, ShellCheck or patch is told, and not remembered" {
	sample
	local tool failure
	mkdir bin
	for tool in bash shellcheck patch; do
		printf '%s\n' '#!/bin/sh' 'eval "$FAILURE"' "exec $(command -v $tool) \"\$@\"" >bin/$tool
		chmod +x bin/$tool
		for failure in 'kill -KILL $$' "echo '$tool: **** write error : No space left on device' >&2; exit 2"; do
			PATH=$PWD/bin:$PATH under env "FAILURE=$failure"
			case $tool in
			bash) same "$status" 2; contains "$stderr" "'bash' failed with status" ;;
			shellcheck) contains "$output" 'ShellCheck did not read every script' ;;
			patch) contains "$output" '%prep of a was not tried'; lacks "$output" 'does not apply' ;;
			esac
		done
		rm bin/$tool
	done
}
