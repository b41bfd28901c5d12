#!/usr/bin/env bats
# One oscrc must take ohpcgen and osc to the same place.
# bats file_tags=slow
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"

SECRET_SERVICE=osc.credentials.KeyringCredentialsManager:keyring.backends.SecretService.Keyring

setup_file() {
	OBS_LAB_ARCHS=x86_64 obs_start
	OBS_LAB_ARCHS=x86_64 obs_project base standard </dev/null
	cd "$BATS_FILE_TMPDIR" || return
	local name
	for name in lab other; do
		openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj "/CN=$name" \
			-addext subjectAltName=DNS:localhost -days 2 -keyout $name.key -out $name.crt 2>/dev/null
	done
	ssh-keygen -q -t ed25519 -N '' -f stranger -C obs=localhost.example
	ssh-keygen -q -t ed25519 -N '' -f user1 -C 'for work obs=localhost'
	echo "user1 $(<user1.pub)" >signers
}

teardown_file() {
	obs_stop
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	# osc 0.x looks nowhere else for certificates.
	export XDG_CONFIG_HOME=$HOME/.config OSC_CONFIG=$HOME/oscrc
	export DBUS_SESSION_BUS_ADDRESS=unix:path=$OBS_LAB/bus$BATS_TEST_NUMBER
	unset SSH_AUTH_SOCK SSL_CERT_FILE SSL_CERT_DIR DISPLAY
	KEYS=$BATS_FILE_TMPDIR
	obs_workspace </dev/null
	describe tool </dev/null
	start_server
	RULES='{"users": {"user1": "s3cret;x"}}'
	LOGIN=('user = user1' 'pass = s3cret;x')
	TRUST="cafile = $KEYS/lab.crt"
}

teardown() {
	proxy_stop
	# The keyring ends with its bus.
	kill "${DAEMONS[@]}" 2>/dev/null || true
}

# With urllib3 1.x, osc cannot check the certificate of a bare IP address.
start_server() {
	proxy_start "$KEYS/lab.crt" "$KEYS/lab.key"
	PROXY=${PROXY/127.0.0.1/localhost}
}

oscrc() {
	printf '%s\n' '[general]' "apiurl = $PROXY" "${GENERAL:-}" "[$PROXY]" "$@" >"$OSC_CONFIG"
}

forget_sessions() {
	rm -rf "$XDG_CACHE_HOME" "$XDG_STATE_HOME" "$HOME/.osc_cookiejar"
	proxy_rules "$RULES"
}

ours() {
	forget_sessions
	ohpcgen push --api "$PROXY" --no-check --create-project --dry-run </dev/null
}

theirs() (
	forget_sessions
	unset http_proxy https_proxy
	"${CURRENT_OSC:-osc}" -A "$PROXY" api /source/base/_meta
)

# Debian's osc is from before 1.0, which replaced the system's certificates and had no Signature.
with_current_osc() {
	[[ -z ${CURRENT_OSC:-} ]] || "$@"
}

osc_gets_in() {
	run -0 theirs </dev/null
	contains "$output" '<project name="base"'
}

both_get_in() {
	osc_gets_in
	run -0 ours
}

@test "a certificate that osc was told to trust is trusted, for that host and port alone" {
	oscrc "${LOGIN[@]}"
	run -2 ours
	contains "$output" "cannot trust $PROXY"
	run -0 theirs <<<2
	local stored=$XDG_CONFIG_HOME/osc/trusted-certs/localhost_${PROXY##*:}.pem
	both_get_in

	start_server
	oscrc "${LOGIN[@]}"
	run ! theirs </dev/null
	run -2 ours
	same "$(proxy_count GET)" 0

	stored=${stored%_*}_${PROXY##*:}.pem
	cp "$KEYS/other.crt" "$stored"
	run ! theirs </dev/null
	run -2 ours
	contains "$output" "cannot trust $PROXY"
	echo junk >"$stored"
	run -2 ours
	same "$output" "error: cannot read a PEM certificate from '$stored'"
}

@test "cafile and capath are trusted beside the system's certificates" {
	mkdir lab other
	cp "$KEYS/lab.crt" lab
	cp "$KEYS/other.crt" other
	openssl rehash lab other
	oscrc "${LOGIN[@]}" "cafile = $KEYS/other.crt" "capath = $PWD/lab"
	both_get_in
	oscrc "${LOGIN[@]}" "$TRUST" "capath = $PWD/other"
	both_get_in
	oscrc "${LOGIN[@]}" "cafile = $KEYS/other.crt" "capath = $PWD/other"
	run ! theirs </dev/null
	run -2 ours
	SSL_CERT_FILE=$KEYS/lab.crt with_current_osc osc_gets_in
	SSL_CERT_FILE=$KEYS/lab.crt run -0 ours
	SSL_CERT_DIR=$PWD/lab with_current_osc osc_gets_in
	SSL_CERT_DIR=$PWD/lab run -0 ours
}

@test "a semicolon starts a comment after a blank, and nowhere else" {
	oscrc 'user = user1 ; me' 'rem the lab' 'pass = s3cret;x ; since May' "$TRUST ; ours" 'sslcertck = 1 ;'
	both_get_in
	RULES='{"users": {"user1": ";a\t;b #c"}}'
	oscrc 'user = user1' $'pass = ;a\t;b #c' "$TRUST"
	both_get_in
}

@test "a plain password counts when its manager is named, whatever passx is left over" {
	oscrc "${LOGIN[@]}" "$TRUST" 'passx = junk' \
		'credentials_mgr_class = osc.credentials.PlaintextConfigFileCredentialsManager'
	both_get_in
}

extra_headers() {
	jq -r '.extra | sort | join("|")' "$PROXY_DIR/requests" | sort -u
}

@test "http_headers go with every request" {
	oscrc "${LOGIN[@]}" "$TRUST" 'http_headers = X-token: t0ken:of=ours ; for the gateway'
	osc_gets_in
	same "$(extra_headers)" 'X-token: t0ken:of=ours'
	run -0 ours
	same "$(extra_headers)" 'X-token: t0ken:of=ours'

	oscrc "${LOGIN[@]}" "$TRUST" 'http_headers =' '  X-A: 1 ; 2, 3' '  X-B: old' '  X-B: new' \
		'  X-Empty:' '  Authorization: Bearer expired'
	local expected='X-A: 1 ; 2, 3|X-B: new|X-Empty: '
	with_current_osc osc_gets_in
	with_current_osc same "$(extra_headers)" "$expected"
	run -0 ours
	same "$(extra_headers)" "$expected"

	RULES='{"users": {}, "sessions": ["gate=open"]}'
	oscrc "${LOGIN[@]}" "$TRUST" 'http_headers = Cookie: gate=open'
	both_get_in
}

@test "http_headers are never shown, and a login among them stays off plain http" {
	oscrc "$TRUST" 'http_headers = X-Token s3cret'
	run -2 ours
	same "$output" "$OSC_CONFIG:6: error: each line of 'http_headers' must be 'Name: value'"
	oscrc "$TRUST" 'http_headers = X-Token: s3cret-token'
	RULES='{"faults": [{"do": {"status": 403, "body": "<status><summary>s3cret-token?</summary></status>"}}]}'
	run -2 ours
	contains "$output" ': ***?'
	proxy_start
	oscrc 'http_headers = authorization: Bearer s3cret'
	run -2 ours
	contains "$output" "'http_headers' holds a login, which plain http would expose"
	same "$(proxy_count GET)" 0
}

@test "of the agent's keys, the one with the comment obs=HOST signs" {
	export SSH_AUTH_SOCK=$OBS_LAB/agent
	ssh-agent -D -a "$SSH_AUTH_SOCK" >/dev/null 3>&- &
	DAEMONS+=($!)
	eventually ssh-add -q "$KEYS/stranger" "$KEYS/user1"
	RULES="{\"signers\": \"$KEYS/signers\"}"
	local key
	for key in '' SHA256:of-another-machine; do
		oscrc 'user = user1' 'pass =' "$TRUST" "sshkey = $key"
		with_current_osc osc_gets_in
		run -0 ours
	done
	oscrc 'user = user1' 'pass =' "$TRUST" "sshkey = $(ssh-keygen -lf "$KEYS/stranger" | cut -d' ' -f2)"
	with_current_osc run ! theirs </dev/null
	run -2 ours
	contains "$output" "refused the login of user 'user1' (Signature)"
}

# A bus of this test's own, which starts nothing by itself, and GNOME's keyring on it.
start_keyring() {
	cat >bus.conf <<-END
		<busconfig><listen>$DBUS_SESSION_BUS_ADDRESS</listen><policy context="default">
		<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>
	END
	dbus-daemon --config-file bus.conf --nofork 2>/dev/null 3>&- &
	DAEMONS+=($!)
	local ask=(dbus-send --session --print-reply / org.freedesktop.DBus.Peer.Ping)
	eventually "${ask[0]}" --dest=org.freedesktop.DBus "${ask[@]:1}"
	XDG_DATA_HOME=$HOME/data XDG_RUNTIME_DIR=$OBS_LAB gnome-keyring-daemon --foreground --unlock \
		--components=secrets <<<lab &>/dev/null 3>&- &
	DAEMONS+=($!)
	eventually "${ask[0]}" --dest=org.freedesktop.secrets "${ask[@]:1}"
}

# with_only PROGRAM: ohpcgen finds no other way to the keyring.
with_only() {
	mkdir -p "only-$1"
	ln -sf /usr/bin/{diff,mv,rm,"$1"} "only-$1"
	PATH=$PWD/only-$1 ours
}

@test "a password that osc has put in the keyring is read, by secret-tool or by keyring" {
	start_keyring
	oscrc 'user = user1' "$TRUST" "credentials_mgr_class = $SECRET_SERVICE"
	run -2 ours
	contains "$output" "and the keyring has none; set OSC_PASSWORD"
	python3 -c 'import sys, osc.conf, osc.credentials
config = osc.conf.get_configParser(sys.argv[1])
osc.credentials.create_credentials_manager(sys.argv[2], config).set_password(*sys.argv[2:])' \
		"$OSC_CONFIG" "$PROXY" user1 's3cret;x'
	both_get_in
	run -0 with_only secret-tool
	run -0 with_only keyring
	run -2 with_only true
	contains "$output" "reading the keyring takes 'secret-tool' or 'keyring' (python3-keyring)"

	GENERAL='use_keyring = 1' oscrc 'user = user1' "$TRUST"
	run -0 ours
	run -0 with_only secret-tool
}

@test "any backend of python-keyring serves, and is asked once and only for Basic" {
	cat >vault.py <<-'END'
		import keyring.backend
		class Vault(keyring.backend.KeyringBackend):
		    priority = 1
		    set_password = None
		    def get_password(self, service, user):
		        print(service, user, file=open("asked", "a"))
		        return open("password").read()
	END
	export PYTHONPATH=$PWD
	printf 's3cret;x' >password
	oscrc 'user = user1' "$TRUST" "sshkey = $KEYS/user1" \
		'credentials_mgr_class = osc.credentials.KeyringCredentialsManager:vault.Vault'
	osc_gets_in
	local asked
	asked=$(sort -u asked && rm asked)
	run -0 ours
	same "$(<asked)" "$asked"

	rm asked password
	RULES="{\"signers\": \"$KEYS/signers\"}" run -0 ours
	[[ ! -e asked ]]
	run -2 ours
	contains "$output" 'the keyring cannot be read (FileNotFoundError: '
}
