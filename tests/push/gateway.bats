#!/usr/bin/env bats
# bats file_tags=slow
# Whatever a gateway does to a request, a push fails or ends in the right state, nothing of other
# people's is lost, and the next push finishes the job.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"
# shellcheck source=../lib/faults.bash
source "$ROOT/tests/lib/faults.bash"

with_config() {
	echo 'Prefer: newer' >prjconf
	PUSH+=(--prjconf "$PWD/prjconf")
}

# The older project, with what an admin and a colleague have added to it.
lived_in() {
	echo 'Prefer: older' >prjconf
	older
	obs_api GET "/source/$PROJECT/_meta" |
		sed 's|</project>|<repository name="admins"><arch>x86_64</arch></repository>&|' |
		obs_api PUT "/source/$PROJECT/_meta" -
	{ echo 'Prefer: by-the-admin' && obs_api GET "/source/$PROJECT/_config"; } |
		obs_api PUT "/source/$PROJECT/_config" -
	obs_file lib _meta | sed 's|</package>|<publish><disable/></publish>&|' | obs_put lib _meta
	obs_put lib notes.txt <<<'by a colleague'
	echo 'Prefer: newer' >prjconf
}

others_work() {
	contains "$(obs_api GET "/source/$PROJECT/_meta")" admins
	contains "$(obs_api GET "/source/$PROJECT/_config")" by-the-admin
	contains "$(obs_file lib _meta)" '<publish>'
	same "$(obs_file lib notes.txt)" 'by a colleague'
}

# Each request meets the fault once, in one push, which gets through by asking again.
survives_each() {
	local base=$PROJECT expected fault
	with_config
	forget_uploads
	$1 >/dev/null
	proxy_rules '{}'
	"${PUSH[@]}" --project "$PROJECT"
	expected=$(state)
	for fault in "${!GATEWAY_FAULTS[@]}"; do
		echo "$fault"
		PROJECT=$base:$fault
		forget_uploads
		$1 >/dev/null
		proxy_rules "{\"faults\": [{\"skip\": 1, \"times\": \"each\", $(gateway_fault "$fault" 0)}]}"
		"${PUSH[@]}" --project "$PROJECT" >/dev/null
		(($(proxy_count '"fault": true') > 10))
		same "$(state)" "$expected"
	done
}

@test "a first push gets through each fault at each request" {
	survives_each true
}

@test "so does one that updates and prunes, and others' work stays" {
	survives_each lived_in
	others_work
}

# The fault outlasts the retries. Which page it is turns with the request and with $FAULT_SEED.
lasting_page() {
	local pages=(404-page 200-page 503 200-text) status=0
	local page=${pages[($1 + ${FAULT_SEED:-0}) % ${#pages[@]}]}
	proxy_rules "{\"faults\": [{\"skip\": $1, $(gateway_fault "$page" 3600)}]}"
	"${PUSH[@]}" --project "$PROJECT" 2>errors || status=$?
	same "$page: $status" "$page: 2"
	contains "$(<errors)" 'the reply is not'
	others_work
}

@test "a page that does not go away stops the push, at each request" {
	with_config
	at_each . lived_in lasting_page
}

@test "status does not take a gateway's page for a damaged record" {
	"${PUSH[@]}"
	proxy_rules "{\"faults\": [{\"match\": \"ohpcgen.packages\", $(gateway_fault 200-page 3600)}]}"
	run -2 ohpcgen status --api "$PROXY"
	contains "$output" 'the reply is not the file that OBS lists'
	lacks "$output" delete
}

@test "a package that is deleted during the push is not made again from nothing" {
	older
	describe lib <<<'summary: Another'
	proxy_rules '{"faults": [{"match": "GET .*/lib/_meta", "do": {"status": 404,
		"body": "<status code=\"unknown_package\"/>"}}]}'
	run -2 "${PUSH[@]}"
	contains "$output" 'someone deleted it on the server just now'
	same "$(proxy_count 'PUT .*/lib/_meta')" 0
}
