#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"

# `status` and `log` with no worker. push/stack.bats has them follow real builds.

setup_file() {
	OBS_LAB_ARCHS=x86_64 obs_start
	OBS_LAB_ARCHS=x86_64 obs_project base standard <<<'Type: spec'
}

teardown_file() {
	obs_stop
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	obs_workspace </dev/null
	describe tool </dev/null
	ohpcgen push --no-check --create-project
}

teardown() {
	proxy_stop
}

# answer PATTERN TIMES BODY: a rule for the proxy.
answer() {
	jq -nc --arg match "$1" --argjson times "$2" --arg body "$3" \
		'{$match, $times, do: {status: 200, $body}}'
}

# results TIMES REPOSITORY_CODE STATUS_ELEMENTS
results() {
	answer /_result "$1" "<resultlist state='$2'><result repository='AlmaLinux_9' arch='x86_64'
		code='$2'>$3</result></resultlist>"
}

# play RULE...
play() {
	[[ -n ${PROXY:-} ]] || proxy_start
	local IFS=,
	proxy_rules "{\"faults\": [$*]}"
}

@test "OBS's reason is shown in each format" {
	run -1 ohpcgen status --watch --timeout 900
	contains "$output" $'unresolvable: tool on alma9/x86_64\n  nothing provides'
	run -1 ohpcgen log --follow
	contains "$output" 'tool has no log on AlmaLinux_9/x86_64: it is unresolvable'
	run -1 ohpcgen status --format markdown
	contains "$output" 'nothing provides'
	run -1 ohpcgen status --format junit
	same "$(xmllint --xpath 'count(//failure)' - <<<"$output")" 1
}

@test "a cell that the server lacks, disables or excludes is a problem" {
	describe other </dev/null
	run -1 ohpcgen status --watch --timeout 900 other
	contains "$output" 'the project has no such package; push it'
	run -1 ohpcgen status tool --distro leap15.6
	contains "$output" 'the project does not build for Leap_15.6'
	obs_file tool _meta | sed 's|</package>|<build><disable/></build>&|' | obs_put tool _meta
	is_disabled() {
		ohpcgen status tool | grep 'disabled: tool'
	}
	eventually is_disabled
	run -1 ohpcgen status tool
	contains "$output" 'the workspace builds it, and the server does not'
	play "$(results 9 published '<status package="tool" code="excluded"/>')"
	run -1 ohpcgen status tool --api "$PROXY"
}

@test "--watch outlasts a sibling's first build, a proxy's timeout, and publishing" {
	local succeeded='<status package="tool" code="succeeded"/>'
	play "$(results 3 building '<status package="tool" code="unresolvable"/>
			<status package="sibling" code="building"/>')" \
		'{"match": "oldstate", "do": {"status": 504}}' \
		"$(results 3 publishing "$succeeded")" "$(results 99 published "$succeeded")"
	run -0 --separate-stderr ohpcgen status --watch --json --api "$PROXY"
	same "$(jq -c '[.settled, .cells[].status]' <<<"$output")" '[true,"succeeded"]'
	same "$(proxy_count oldstate=publishing) $(proxy_count oldstate=published)" '3 1'
}

@test "--timeout gives up with 2, and a code that we do not know is no success" {
	play "$(results 99 building '<status package="tool" code="scheduled"/>')"
	run -2 ohpcgen status --watch --timeout 1 --api "$PROXY"
	contains "$output" 'the builds have not ended after 1 s'
	play "$(results 99 published '<status package="tool" code="novel"/>')"
	run -1 ohpcgen status --watch --api "$PROXY"
}

# failed_with_log: the backend has standard input as the log of tool, and FAILED says that it failed.
failed_with_log() {
	local folder=$OBS_LAB/data/build/$PROJECT/AlmaLinux_9/x86_64/tool
	eventually obs_is_settled "$PROJECT"
	mkdir -p "$folder"
	cat >"$folder/logfile"
	FAILED=$(results 99 published '<status package="tool" code="failed">
		<details>odd&#x9b;2J&#13; http://me:S3cR3t@example.org/</details></status>')
}

@test "whatever a gateway does to a log, it is printed whole or not at all" {
	local fault log=$'first\nerror: the cause\nlast'
	failed_with_log <<<"$log"
	for fault in "${!GATEWAY_FAULTS[@]}"; do
		play "$FAILED" "{\"match\": \"/_log\", \"times\": \"each\", $(gateway_fault "$fault" 0)}"
		same "$(ohpcgen log --api "$PROXY")" "$log"
		run -1 ohpcgen status --api "$PROXY"
		contains "$output" 'error: the cause'
	done
	play "$FAILED" "{\"match\": \"/_log.*start\", \"times\": 99, $(gateway_fault 200-text 3600)}"
	run -2 ohpcgen log --api "$PROXY"
	lacks "$output" maintenance
}

@test "control characters and passwords do not reach the terminal" {
	local command
	failed_with_log <<<$'error: \e]0;title\a \e[2J \xc2\x9b \rhidden'
	for command in status 'status --json' 'status --format markdown' 'status --format junit' \
		'status --format html' log; do
		play "$FAILED"
		# shellcheck disable=SC2086 # it is several words
		run ohpcgen $command --api "$PROXY"
		contains "$output" title
		lacks "$output" S3cR3t
		run -1 env LC_ALL=C grep -P '[\x00-\x08\x0b-\x1f]|\xc2\x9b' <<<"$output"
	done
}

# browse STATUS ARGUMENT...: sets SEEN to what a browser shows of the page of `status`.
browse() {
	run "-$1" --separate-stderr ohpcgen status --format html "${@:2}"
	echo "$output" >page.html
	SEEN=$("$ROOT/tests/lib/browse-page" read page.html)
}

@test "the page has OBS's reason, and no link to a log that cannot exist" {
	browse 1 --watch --timeout 900
	contains "$(jq -r .causes <<<"$SEEN")" 'unresolvable: tool on alma9/x86_64'
	contains "$(jq -r '.cells[].reason' <<<"$SEEN")" 'nothing provides'
	same "$(jq -c '[.heading, (.cells[] | .status, .log)]' <<<"$SEEN")" \
		'["✕ Problems found","unresolvable",null]'
}

@test "the page links to a log without the login, and keeps OBS's text as text" {
	local log=$'error: </script><!-- <img src=x> "\' \xff' link
	failed_with_log <<<"$log"
	FAILED=${FAILED/odd/'&lt;/script&gt;&lt;i&gt;'}
	proxy_start
	proxy_rules "{\"users\": {\"me\": \"S3cR3t\"}, \"public\": true, \"faults\": [$FAILED]}"
	printf '%s\n' '[general]' "[$PROXY]" 'allow_http = 1' 'user = me' 'pass = S3cR3t' >oscrc
	OSC_CONFIG=$PWD/oscrc browse 1 --api "$PROXY"
	lacks "$(<page.html)" S3cR3t
	contains "$(jq -r .causes <<<"$SEEN")" '</script><i>'
	contains "$(jq -r '.cells[].reason' <<<"$SEEN")" "${log%?}�"
	link=$(jq -r '.cells[].log' <<<"$SEEN")
	same "$(curl -fsS -u me:S3cR3t "$link")" "$log"
	# With no login it goes through /public, which has no files of the project itself.
	run -1 ohpcgen status --format html --api "$PROXY"
	contains "$output" "${link/\/build\//\/public\/build\/}"
}

@test "the page is green only once every build has ended well" {
	play "$(results 99 building '<status package="tool" code="scheduled"/>')"
	run -0 ohpcgen status --format html --api "$PROXY"
	contains "$output" '<h1 data-outcome="pending">'
	play "$(results 99 published '<status package="tool" code="succeeded"/>')"
	run -0 ohpcgen status --format html --api "$PROXY"
	contains "$output" '<h1 data-outcome="passed">'
}

@test "one failure in several cells is told once, and another failure apart" {
	local mpi folder cause failed=''
	obs_workspace <<<'mpis: [mpich, openmpi5, mvapich2]'
	sed -i 's/^level:.*/level: mpi/' specs/tool.yaml
	grep -q '^level:' specs/tool.yaml || echo 'level: mpi' >>specs/tool.yaml
	ohpcgen push --no-check
	eventually obs_is_settled "$PROJECT"
	for mpi in mpich openmpi5 mvapich2; do
		folder=$OBS_LAB/data/build/$PROJECT/AlmaLinux_9/x86_64/tool-gnu14-$mpi
		cause='No such file or directory'
		[[ $mpi != mvapich2 ]] || cause='Permission denied'
		mkdir -p "$folder"
		printf '%s\n' "+ cp a /b/BUILDROOT/tool-gnu14-$mpi-ohpc-1-${#mpi}.1.x86_64/opt/gnu14/$mpi/" \
			"cp: cannot stat 'a': $cause" \
			"error: Bad exit status from /var/tmp/rpm-tmp.$RANDOM (%install)" >"$folder/logfile"
		failed+="<status package='tool-gnu14-$mpi' code='failed'/>"
	done
	play "$(results 99 published "$failed")"
	run -1 ohpcgen status --api "$PROXY"
	same "$(grep ^failed: <<<"$output")" \
		$'failed: tool on alma9 (2 cells)\nfailed: tool-gnu14-mvapich2 on alma9/x86_64'
	contains "$output" /BUILDROOT/tool-gnu14-mpich-ohpc
}

@test "a project that is not there comes with what to do" {
	local command
	for command in 'status --project absent' 'log --project absent' 'check --env obs:absent'; do
		# shellcheck disable=SC2086 # it is several words
		run -2 ohpcgen $command
		contains "$output" "check the name, or make the project with 'ohpcgen push --create-project'"
	done
}
