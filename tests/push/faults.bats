#!/usr/bin/env bats
# bats file_tags=slow
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"

setup_file() {
	OBS_LAB_ARCHS=x86_64 obs_start
}

teardown_file() {
	obs_stop
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	obs_workspace <<<'compilers: [gnu14]'
	{ tarball lib-1.0 && echo 'level: compiler'; } | describe lib
	proxy_start
	PUSH=("$OHPCGEN" push --no-check --no-cache --create-project --prune --api "$PROXY")
}

teardown() {
	proxy_stop
}

# Everything about $PROJECT that a push decides, its name aside: meta, files and revisions.
state() {
	local package routes=(_meta '_project/_history?meta=1' _config _project/ohpcgen.packages)
	for package in $(obs_packages); do
		routes+=("$package" "$package/_meta" "$package/_history" "$package/_history?meta=1")
	done
	curl -q -s --noproxy '*' "${routes[@]/#/$OBS_API/source/$PROJECT/}" |
		sed -E "s/$PROJECT/P/g; /<time>|<srcmd5>|<linkinfo/d; s/ (mtime|size)=\"[0-9]*\"//g
			/name=\"(_link|ohpcgen.files|lib-[a-z0-9]*)\"/s/ (src)?md5=\"[0-9a-f]*\"//"
}

# Projects share a package's stored files, which would spare a later push its uploads.
forget_uploads() {
	rm -rf "${OBS_LAB:?}"/data/sources/lib*
}

# at_each PATTERN PREPARE DISTURB: for each request of a push that matches, a fresh project is
# prepared, DISTURB N runs a push that goes wrong there, and a rerun must reach the state of an
# undisturbed push.
at_each() {
	local base=$PROJECT expected places at
	forget_uploads
	$2
	proxy_rules '{}'
	"${PUSH[@]}" --project "$PROJECT"
	mapfile -t places < <(grep -nE "\"request\": \"($1)" "$PROXY_DIR/requests" | cut -d: -f1)
	echo "# at ${#places[@]} of $(proxy_count) requests" >&3
	expected=$(state)
	((${#places[@]} > 5))
	for at in "${places[@]}"; do
		echo "request $at"
		PROJECT=$base:$at
		forget_uploads
		$2 >/dev/null
		$3 $((at - 1)) >/dev/null
		same "$(proxy_count '"fault": true')" 1
		proxy_rules '{}'
		"${PUSH[@]}" --project "$PROJECT" >/dev/null
		same "$(state)" "$expected"
	done
}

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

# The project as an older workspace left it: another version, and a family that has since gone.
older() {
	[[ -d older ]] || (
		mkdir older && cd older || return
		sed 's/\[gnu14\]/[gnu14, gnu13]/; s/x86_64/[x86_64, aarch64]/; s/skip: \[/&arch == x86_64/' \
			../ohpcgen.yaml >ohpcgen.yaml
		{ tarball lib-0.9 && printf 'level: compiler\nversion: 0.9\n'; } | describe lib
	)
	proxy_rules '{}'
	"${PUSH[@]}" -C older --project "$PROJECT"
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
	interfere 'GET /search/' obs_api PUT "/source/$PROJECT/_config" -
	same "$(obs_api GET "/source/$PROJECT/_config")" '# mine'
}
