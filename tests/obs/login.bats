#!/usr/bin/env bats
# bats file_tags=slow
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"

PASSWORD='s3cret #;%x:é'

setup_file() {
	OBS_LAB_ARCHS=x86_64 obs_start
	cd "$BATS_FILE_TMPDIR" || return
	openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=lab \
		-addext subjectAltName=IP:127.0.0.1 -days 2 -keyout tls.key -out tls.crt 2>/dev/null
	ssh-keygen -q -t ed25519 -N '' -f user1
	ssh-keygen -q -t ed25519 -N '' -f stranger
	echo "user1 $(<user1.pub)" >signers
}

teardown_file() {
	obs_stop
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	unset SSH_AUTH_SOCK
	KEYS=$BATS_FILE_TMPDIR
	obs_workspace </dev/null
	describe tool </dev/null
	proxy_start "$KEYS/tls.crt" "$KEYS/tls.key"
	sed -i "s|api: '[^']*', ||" ohpcgen.yaml
	basic
}

teardown() {
	proxy_stop
	[[ -z ${AGENT:-} ]] || kill "$AGENT"
}

# basic [MORE]: the proxy wants user1's password.
basic() {
	proxy_rules "{\"users\": {\"user1\": \"$PASSWORD\"}${1:+, $1}}"
}

# oscrc LINE...: the proxy is the default server, and has these lines.
oscrc() {
	mkdir -p "$XDG_CONFIG_HOME/osc"
	printf '%s\n' '[general]' "apiurl = $PROXY" "[$PROXY/]" "cafile = $KEYS/tls.crt" "$@" \
		>"$XDG_CONFIG_HOME/osc/oscrc"
	rm -rf "$XDG_CACHE_HOME"
}

# shellcheck disable=SC2120 # `run` passes the arguments
push() {
	ohpcgen push --no-check --create-project "$@" </dev/null
}

@test "a plain password logs in once, and shows nowhere" {
	oscrc 'user = user1' "pass = $PASSWORD"
	run -0 push -v
	contains "$output" "PUT $PROXY/source/$PROJECT/tool/_meta: 200"
	same "$(grep -c ': 401' <<<"$output")" 1
	lacks "$output" s3cret
	lacks "$output" "$(printf 'user1:%s' "$PASSWORD" | base64)"
	lacks "$output" openSUSE_session
	run ! grep -r s3cret "$XDG_CACHE_HOME"
}

@test "an oscrc as people save it: alias, BOM, CRLF, colons, capitals, in the older place" {
	printf '\xef\xbb\xbf; mine\r\n\r\n[%s]  \r\nUser: user1\r\npass=%s \r\ncafile = %s\r\naliases = a,\r\n  lab\r\n' \
		"$PROXY" "$PASSWORD" "$KEYS/tls.crt" >"$HOME/.oscrc"
	run -0 push -A lab
	run -2 push -A lap
	contains "$output" "'lap' is neither a URL nor an alias in oscrc; did you mean 'lab'?"
	echo s3cret >>"$HOME/.oscrc"
	run -2 push -A lab
	contains "$output" ".oscrc:9: error: expected 'key = value'"
	lacks "$output" s3cret
}

@test "obfuscated passwords, in both forms" {
	local packed
	packed=$(python3 -c 'import base64, bz2, os, sys
print(base64.b64encode(bz2.compress(os.fsencode(sys.argv[1]))).decode())' "$PASSWORD")
	oscrc 'user = user1' "passx = $packed"
	run -0 push
	oscrc 'user = user1' "pass = $packed" \
		'credentials_mgr_class = osc.credentials.ObfuscatedConfigFileCredentialsManager'
	run -0 push
	oscrc 'user = user1' 'passx = junk'
	run -2 push
	contains "$output" "oscrc:6: error: 'passx' is not an obfuscated password"
}

@test "the OSC_ variables override the file, but only for the server that they name" {
	oscrc 'user = user2' 'pass = other'
	mv "$XDG_CONFIG_HOME/osc/oscrc" elsewhere
	export OSC_CONFIG=elsewhere OSC_USERNAME=user1 OSC_PASSWORD=$PASSWORD OSC_APIURL=$PROXY
	run -0 push
	OSC_APIURL=https://127.0.0.1:1 run -2 push --api "$PROXY"
	contains "$output" "user 'user2'"
	echo 'aliases = my-lab' >>elsewhere
	unset OSC_USERNAME OSC_PASSWORD
	OSC_HOST_MY_LAB_USERNAME=user1 OSC_HOST_MY_LAB_PASSWORD=$PASSWORD run -0 push
}

@test "a refused login names server, user and scheme, and is tried once" {
	oscrc 'user = user1' 'pass = wrong'
	run -2 push
	contains "$output" "error: $PROXY refused the login of user 'user1' (Basic); check the user and the password"
	same "$(proxy_count) $(proxy_count Basic)" '2 1'
}

@test "a keyring entry, or no credentials, gets the alternatives" {
	oscrc 'user = user1' 'credentials_mgr_class = osc.credentials.KeyringCredentialsManager:x.y'
	run -2 push
	contains "$output" "No module named 'x'); set OSC_PASSWORD, put 'pass' in"
	OSC_PASSWORD=$PASSWORD run -0 push
	oscrc
	run -2 push
	contains "$output" 'no user is configured; set OSC_USERNAME'
}

# on_terminal QUESTION ANSWER...: pushes on a terminal, answers what is asked, and prints the screen.
on_terminal() {
	python3 - "$OHPCGEN" "$@" <<-'END'
		import os, pty, sys
		pid, terminal = pty.fork()
		if not pid:
		    os.execv(sys.argv[1], [sys.argv[1], "push", "--no-check", "--create-project"])
		words = [os.fsencode(word) for word in sys.argv[2:]]
		seen, answers = b"", dict(zip(words[::2], words[1::2]))
		try:
		    while True:
		        seen += os.read(terminal, 999)
		        for question in [question for question in answers if question in seen]:
		            os.write(terminal, answers.pop(question) + b"\n")
		except OSError:
		    sys.stdout.buffer.write(seen)
		sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
	END
}

@test "on a terminal it asks, and echoes neither a password nor a key's passphrase" {
	oscrc
	run -0 on_terminal 'User at' user1 'Password for' "$PASSWORD"
	contains "$output" "Password for user1 at $PROXY: "
	lacks "$output" s3cret

	cp -p "$KEYS/user1" locked
	ssh-keygen -q -p -a 1 -N s3cret -f locked
	proxy_rules "{\"signers\": \"$KEYS/signers\"}"
	oscrc 'user = user1' "sshkey = $PWD/locked"
	DISPLAY=none SSH_ASKPASS=false run -0 on_terminal passphrase s3cret
	lacks "$output" s3cret
}

@test "Signature, with a key file, the usual key, and a key in the agent" {
	proxy_rules "{\"signers\": \"$KEYS/signers\"}"
	oscrc 'user = user1' "sshkey = $KEYS/stranger"
	run -2 push
	contains "$output" "refused the login of user 'user1' (Signature)"
	oscrc 'user = user1' "sshkey = $KEYS/user1"
	run -0 push
	oscrc 'user = user1'
	run -2 push
	contains "$output" "wants an ssh key for user 'user1'"
	install -D -m 600 "$KEYS/user1" "$HOME/.ssh/id_ed25519"
	run -0 push

	export SSH_AUTH_SOCK=$OBS_LAB/agent
	ssh-agent -D -a "$SSH_AUTH_SOCK" >/dev/null 3>&- &
	AGENT=$!
	eventually ssh-add -q "$KEYS/stranger" "$KEYS/user1"
	oscrc 'user = user1' "sshkey = $(ssh-keygen -lf "$KEYS/user1" | cut -d' ' -f2)"
	run -0 push
}

@test "the session cookie spares the next run its login, and osc's own is used too" {
	oscrc 'user = user1' "pass = $PASSWORD"
	push
	same "$(stat -c %a "$XDG_CACHE_HOME"/ohpcgen/sessions-1/*)" 600
	basic
	push
	same "$(proxy_count Basic)" 0
	echo openSUSE_session=expired | tee "$XDG_CACHE_HOME"/ohpcgen/sessions-1/*
	push

	oscrc 'user = user1'
	basic '"sessions": ["openSUSE_session=a%3D/b"]'
	jar() {
		mkdir -p "$XDG_STATE_HOME/osc"
		printf '#LWP-Cookies-2.0\nSet-Cookie3: openSUSE_session="a%%3D/b"; path="/"; %s; version=0\n' \
			"$1" >"$XDG_STATE_HOME/osc/cookiejar"
	}
	jar 'domain="example.org"'
	run -2 push
	jar 'domain="127.0.0.1"; expires="2001-01-01 00:00:00Z"'
	run -2 push
	jar 'domain="127.0.0.1"; path_spec; secure; expires="2999-01-01 00:00:00Z"'
	run -0 push
}

@test "no secret goes over plain http without allow_http" {
	proxy_start
	basic
	oscrc 'user = user1' "pass = $PASSWORD"
	run -2 push
	contains "$output" "plain http would expose; use https, or put 'allow_http = 1'"
	same "$(proxy_count) $(proxy_count Basic)" '1 0'
	oscrc 'user = user1' "pass = $PASSWORD" 'allow_http = 1'
	run -0 push
	run -2 push --api "${PROXY/\/\////user1:s3cret@}"
	lacks "$output" s3cret
}

@test "TLS is verified, the host's name included" {
	oscrc 'user = user1' "pass = $PASSWORD"
	sed -i 's/127.0.0.1/localhost/' "$XDG_CONFIG_HOME/osc/oscrc"
	run -2 push
	contains "$output" 'cannot trust https://localhost'
	OSC_USERNAME=user1 OSC_PASSWORD=$PASSWORD run -2 push --api "$PROXY"
	contains "$output" "cannot trust $PROXY"
	same "$(proxy_count)" 0
	echo 'sslcertck = 0' >>"$XDG_CONFIG_HOME/osc/oscrc"
	run -0 push
	contains "$output" 'warning: the certificate of'
}

@test "a redirect is followed on the same server, and to no other" {
	local api=$PROXY folder=$PROXY_DIR
	oscrc 'user = user1' "pass = $PASSWORD"
	redirect() {
		PROXY_DIR=$folder basic "\"faults\": [{\"skip\": 1, \"do\": {\"status\": 307,
			\"headers\": {\"Location\": \"$1/source/$PROJECT/_meta\"}}}]"
	}
	proxy_start "$KEYS/tls.crt" "$KEYS/tls.key"
	redirect "$PROXY"
	run -2 push
	contains "$output" "$api redirects to $PROXY/source/$PROJECT/_meta, another server"
	same "$(proxy_count)" 0
	redirect ''
	run -0 push
	# Where the host ends is easily misread in these, and the other server must hear nothing.
	local mark target
	for mark in '?x@' '#x@' '/x@' '@'; do
		for target in "$api$mark${PROXY#https://}" "$PROXY$mark${api#https://}"; do
			redirect "$target"
			run push
			same "$(PROXY_DIR=$folder proxy_count '"fault": true') $(proxy_count)" '1 0'
			[[ $target != "$PROXY"[?#/]* ]] || contains "$output" 'another server'
		done
	done
}

@test "429 and 5xx are retried, no sooner than Retry-After says, and not for ever" {
	oscrc
	proxy_rules '{"faults": [{"do": {"status": 429, "headers": {"Retry-After": "2"}}},
		{"match": "commitfilelist", "times": 2, "do": {"status": 502, "body": "<html>Oops"}}]}'
	local started=$SECONDS
	run -0 push
	contains "$output" 'answered 429 to GET'
	((SECONDS - started >= 2))
	same "$(obs_revision tool)" 1
	proxy_rules '{"faults": [{"times": 99, "do": {"status": 503}}]}'
	run -2 push
	contains "${lines[-1]}" "error: $PROXY answered 503"
	same "$(proxy_count)" 6
}

@test "a server that stays silent, or is not there, is named" {
	oscrc
	proxy_rules '{"faults": [{"times": 99, "do": "hang"}]}'
	OHPCGEN_TIMEOUT=1 run -2 push
	contains "$output" "error: cannot reach $PROXY/source/"
	run -2 push --api http://127.0.0.1:1
	contains "$output" 'error: cannot reach http://127.0.0.1:1/source/'
}

@test "what a server says is shown, less secrets and control characters" {
	oscrc 'user = user1' "pass = $PASSWORD"
	basic "\"faults\": [{\"skip\": 1, \"do\": {\"status\": 403,
		\"body\": \"<status><summary>no&#x9b;2J way, $PASSWORD</summary></status>\"}}]"
	run -2 push
	same "$output" "error: $PROXY answered 403 to GET /source/base/_meta: no\\x9b2J way, ***"
}

@test "a reply with entities, or a web page, is refused" {
	oscrc
	echo private >file
	local body
	for body in '<html><body>Welcome</body></html>' '' \
		"<!DOCTYPE project [<!ENTITY e SYSTEM 'file://$PWD/file'>]><project><title>&e;</title></project>"; do
		proxy_rules "{\"faults\": [{\"do\": {\"status\": 200, \"body\": \"$body\"}}]}"
		run -2 push --dry-run
		contains "$output" "the reply is not OBS's <project> document"
	done
}

# bats test_tags=plain
@test "a reply past the limit is refused, under a memory cap too" {
	oscrc
	local action
	for action in '"flood"' '{"status": 200, "headers": {"Content-Length": "99999999999"}}'; do
		proxy_rules "{\"faults\": [{\"do\": $action}]}"
		run -2 capped push --no-check
		same "$output" "error: $PROXY/source/$PROJECT/_meta is larger than the limit of 65536 KiB"
	done
}

@test "a maintainer of packages alone can push, and anyone can read through /public" {
	oscrc 'user = user1' "pass = $PASSWORD"
	basic '"forbid": "PUT .*/_project/", "public": true'
	run -0 push
	contains "$output" 'warning: only a maintainer of project'
	oscrc
	run ohpcgen status --json
	same "$(jq -r '.cells[0].obs_package' <<<"$output")" tool
	(($(proxy_count 'GET /public/build/') > 0))
	run -2 ohpcgen status --project hidden
	contains "$output" '(through /public, for want of a login)'
}
