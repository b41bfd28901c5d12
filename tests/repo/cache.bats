#!/usr/bin/env bats
# The cache of repository metadata never changes an answer.

load ../lib/common
load ../lib/repos

setup() {
	isolate "$BATS_TEST_TMPDIR"
	export TMPDIR=$BATS_TEST_TMPDIR/tmp
	mkdir "$TMPDIR"
	serve www
	echo 'lib 1-1' | rpmmd www/r
}

teardown() {
	stop_servers
}

@test "a second run asks only for repomd.xml, and sees a change" {
	same "$(root lib --repo "$SERVER/r")" 'lib 1-1 r'
	: >"$REQUESTS"
	same "$(root lib --repo "$SERVER/r")" 'lib 1-1 r'
	same "$(cat "$REQUESTS")" /r/repodata/repomd.xml
	echo 'lib 2-1' | rpmmd www/r
	same "$(root lib --repo "$SERVER/r")" 'lib 2-1 r'
	same "$(find "$XDG_CACHE_HOME/ohpcgen/repos" "$TMPDIR" -mindepth 1 | wc -l)" 1
}

@test "only --offline answers from the cache alone" {
	refused 'run once without --offline' lib --repo "$SERVER/r" --offline
	same "$(cat "$REQUESTS")" ''
	same "$(root lib --repo www/r --offline)" 'lib 1-1 r'
	root lib --repo "$SERVER/r"
	stop_servers
	same "$(root lib --repo "$SERVER/r" --offline)" 'lib 1-1 r'
	refused "$SERVER/r" lib --repo "$SERVER/r"
	refused 'cannot go with' lib --repo "$SERVER/r" --offline --no-cache
}

@test "--no-cache writes nothing, and a cache that cannot be written is no error" {
	same "$(root lib --repo "$SERVER/r" --no-cache)" 'lib 1-1 r'
	[[ ! -e $XDG_CACHE_HOME/ohpcgen/repos ]]
	: >"$XDG_CACHE_HOME"
	same "$(root lib --repo "$SERVER/r")" 'lib 1-1 r'
}

@test "local metadata that is damaged after it was cached is an error" {
	root lib --repo www/r
	echo damaged >www/r/repodata/primary.xml.gz
	refused 'but repomd.xml says' lib --repo www/r
}

@test "what a repository leaves out is part of the key" {
	printf '%s\n' 'lib 1-1' 'lib 2-1' | rpmmd www/r
	printf '%s\n' '[r]' "baseurl=$SERVER/r" 'exclude=lib-2*' >r.repo
	same "$(root lib --repo "$SERVER/r")" 'lib 2-1 r'
	same "$(root lib --repo r.repo)" 'lib 1-1 r'
	same "$(root lib --repo "$SERVER/r" --offline)" 'lib 2-1 r'
}

@test "an entry that is cut short or has any byte changed is made again" {
	root lib --repo www/r
	local entry size place
	entry=$(echo "$XDG_CACHE_HOME"/ohpcgen/repos/*)
	cp "$entry" good
	size=$(stat -c %s good)
	for ((place = 0; place < size; place += size / 12)); do
		head -c "$place" good >"$entry"
		same "$(root lib --repo www/r)" 'lib 1-1 r'
		printf '\252\125' | dd of="$entry" bs=1 seek="$place" conv=notrunc status=none
		same "$(root lib --repo www/r)" 'lib 1-1 r'
		cmp good "$entry"
	done
}

many_packages() {
	seq 8000 | sed 's/.*/p& 1-1 ; requires lib >= 1 ; provides q& = 1/; $a lib 1-1' | rpmmd www/r
}

@test "runs at the same time all give the right answer" {
	many_packages
	local runs=() number
	for number in 1 2 3 4; do
		root p8000 --repo "$SERVER/r" >"out$number" 3>&- &
		runs+=($!)
	done
	wait "${runs[@]}"
	for number in 1 2 3 4; do
		same "$(cat "out$number")" $'lib 1-1 r\np8000 1-1 r'
	done
}

# bats test_tags=plain
@test "a run that is killed or interrupted at any point spoils nothing" {
	many_packages
	for signal in TERM KILL; do
		for seconds in 0.02 0.05 0.1 0.15 0.2; do
			rm -rf "$XDG_CACHE_HOME"
			timeout --foreground -s "$signal" "$seconds" "$OHPCGEN" resolve "${PLATFORM[@]}" p1 \
				--repo "$SERVER/r" >/dev/null 2>&1 || true
			[[ $signal == KILL ]] || same "$(ls -A "$TMPDIR")" ''
			same "$(root p8000 --repo "$SERVER/r")" $'lib 1-1 r\np8000 1-1 r'
		done
	done
}
