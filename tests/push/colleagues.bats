#!/usr/bin/env bats
# Several people, or several checkouts, and one project.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"

setup_file() {
	OBS_LAB_ARCHS=x86_64 obs_start
	OBS_LAB_ARCHS="x86_64 aarch64" obs_project base standard
}

teardown_file() {
	obs_stop
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	mkdir mine && cd mine || return
	obs_workspace <<<'arches: [x86_64, aarch64]'
	describe tool </dev/null
}

teardown() {
	proxy_stop
}

# shellcheck disable=SC2120 # `run` passes the arguments
push() {
	ohpcgen push --no-check --create-project "$@"
}

# colleague COMMAND...: runs it in a checkout of theirs, on a machine of theirs.
colleague() (
	[[ -d ../theirs ]] || cp -r . ../theirs
	cd ../theirs && XDG_CACHE_HOME=$PWD.cache "$@"
)

commit() {
	git add --all
	git -c user.name=test -c user.email=test@localhost commit --quiet --message "$1"
}

@test "a lower version names the revision that it replaces, even on a new machine" {
	colleague describe tool <<<'version: 2.0'
	colleague push
	run -0 push --dry-run
	contains "$output" "warning: this push replaces revision 1 of tool, which 'unknown' made at 2"
	contains "$output" 'the version goes from 2.0 back to 1.0'
}

@test "so does a push that undoes a colleague's change, or has not seen it" {
	push
	colleague describe tool <<<'build_requires: zlib-devel'
	colleague push
	run -0 push --dry-run
	contains "$output" 'revision 2 of tool'
	contains "$output" 'the files go back to those of revision 1'
	describe tool <<<'build_requires: bison'
	run -0 push
	contains "$output" "it came after this checkout's last push"
}

@test "going back on one's own push, or past a file that someone added, is not warned of" {
	describe tool <<<'version: 2.0'
	push
	obs_put tool notes.txt <<<'by a colleague'
	describe tool </dev/null
	run -0 push
	lacks "$output" warning
}

@test "pruning a colleague's new package names its revision, and pruning one's own does not" {
	describe old </dev/null
	push
	colleague describe new </dev/null
	colleague push
	rm specs/old.yaml
	run -0 push --prune --dry-run
	contains "$output" "warning: this push deletes revision 1 of new, which 'unknown' made at 2"
	lacks "$output" 'revision 1 of old'
}

@test "a package that someone commits to during the push is not pruned" {
	describe worn </dev/null
	push
	rm specs/worn.yaml
	describe tool <<<'version: 2.0'
	proxy_start
	proxy_rules '{"faults": [{"match": "commitfilelist", "do": "hang", "resume": true}]}'
	push --prune --api "$PROXY" 2>errors 3>&- &
	local pid=$! status=0
	eventually test -e "$PROXY_DIR/hanging"
	obs_put worn notes.txt <<<'by a colleague'
	rm "$PROXY_DIR/hanging"
	wait $pid || status=$?
	same "$status" 2
	contains "$(<errors)" "cannot push 'worn': someone changed it on the server just now"
	same "$(obs_file worn notes.txt)" 'by a colleague'
}

@test "git tells whether the checkout has the colleague's work" {
	git init --quiet && commit first
	push
	colleague describe tool <<<'version: 2.0'
	colleague commit second
	colleague push
	describe tool <<<'version: 3.0'
	run -0 push --dry-run
	contains "$output" "this checkout lacks its git commit $(git -C ../theirs rev-parse --short=12 HEAD)"
	git checkout --quiet . && git pull --quiet --ff-only ../theirs
	describe tool <<<'version: 1.5'
	run -0 push
	lacks "$output" warning
	contains "$(obs_file tool _history)" 'with uncommitted changes</comment>'
	# A commit that both have says nothing of changes that were not in it.
	run -0 colleague push --dry-run
	contains "$output" 'the files go back to those of revision 2'
}

@test "a push that overwrites another's record of its flags puts that back" {
	push
	describe one <<<'only: arch == x86_64'
	describe two <<<'only: arch == x86_64'
	proxy_start
	proxy_rules '{"faults": [{"match": "PUT .*ohpcgen.packages", "do": "hang", "resume": true}]}'
	OHPCGEN_TIMEOUT=3600 "$OHPCGEN" push --no-check --api "$PROXY" one 3>&- &
	local pid=$!
	eventually test -e "$PROXY_DIR/hanging"
	colleague push two
	rm "$PROXY_DIR/hanging"
	wait $pid
	same "$(obs_flags two)" 'disable:AlmaLinux_9/aarch64'
	describe one </dev/null
	describe two </dev/null
	push
	same "$(obs_flags one)$(obs_flags two)" ''
}
