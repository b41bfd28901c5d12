#!/usr/bin/env bats
# bats file_tags=slow
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"
# shellcheck source=../lib/faults.bash
source "$ROOT/tests/lib/faults.bash"

cut_before() {
	proxy_rules "{\"faults\": [{\"skip\": $1, \"do\": \"cut\"}]}"
	"${PUSH[@]}" --project "$PROJECT"
}

cut_after() {
	proxy_rules "{\"faults\": [{\"skip\": $1, \"do\": \"cut\", \"after\": true}]}"
	"${PUSH[@]}" --project "$PROJECT"
}

kill_after() {
	proxy_rules "{\"faults\": [{\"skip\": $1, \"do\": \"hang\", \"after\": true}]}"
	"${PUSH[@]}" --project "$PROJECT" 3>&- &
	local pid=$!
	eventually test -e "$PROXY_DIR/hanging"
	kill -KILL $pid
	wait $pid 2>/dev/null || true
	# The spec and its tarball change together, or not at all.
	local version
	version=$(obs_file lib lib.spec 2>/dev/null | sed -n 's/^Version: *//p')
	[[ -z $version ]] || same "$(obs_files lib)" "lib-$version.tar.gz lib.spec ohpcgen.files"
}

@test "a connection cut after the server has acted, at each request" {
	at_each . true cut_after
}

# A read leaves the server as it was, so these three need only try the writes.
WRITE='PUT|POST|DELETE'

@test "a connection cut before the server acts, at each write" {
	at_each "$WRITE" true cut_before
}

@test "killed at each write of a first push" {
	at_each "$WRITE" true kill_after
}

@test "killed at each write of a push that updates, enables and deletes" {
	at_each "$WRITE" older kill_after
}

@test "replies that break off halfway are asked for again, and their commits are not" {
	proxy_rules '{"faults": [{"match": "/lib.cmd=commit", "times": 2, "do": "cut-midway"},
		{"match": "GET .*/lib$", "do": "cut-midway"}]}'
	"${PUSH[@]}"
	same "$(proxy_count '"fault": true') $(obs_revision lib)" '3 1'
}

@test "a commit that gets no answer is read again, not repeated" {
	proxy_rules '{"faults": [{"match": "/lib.cmd=commit", "skip": 1, "do": "hang", "after": true}]}'
	OHPCGEN_TIMEOUT=5 "${PUSH[@]}"
	same "$(obs_revision lib)" 1
}

# interfere PATTERN COMMAND...: runs it while a push waits for that request, which must then fail.
interfere() {
	proxy_rules "{\"faults\": [{\"match\": \"$1\", \"do\": \"hang\"}]}"
	OHPCGEN_TIMEOUT=3600 "${PUSH[@]}" 2>errors 3>&- &
	local pid=$! status=0
	eventually test -e "$PROXY_DIR/hanging"
	"${@:2}" <<<'# mine'
	rm "$PROXY_DIR/hanging"
	wait $pid || status=$?
	same "$status" 2
	contains "$(<errors)" 'on the server just now; run push again'
}

@test "what someone else writes during the push is not overwritten" {
	interfere 'PUT .*/lib.spec' obs_put lib theirs
	same "$(obs_files lib)" theirs
	echo 'Prefer: ours' >prjconf
	PUSH+=(--prjconf prjconf)
	interfere 'GET /search/package' obs_api PUT "/source/$PROJECT/_config" -
	same "$(obs_api GET "/source/$PROJECT/_config")" '# mine'
}
