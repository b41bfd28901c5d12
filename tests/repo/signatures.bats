#!/usr/bin/env bats
# repo_gpgcheck and gpgkey, beside dnf.
# shellcheck disable=SC2154

load ../lib/common
load ../lib/repos

setup_file() {
	# The name of the agent's socket must be short.
	SIGNER=$(mktemp -d /tmp/signer.XXXXXX)
	export SIGNER
	signer --quick-generate-key ours rsa2048 sign never
	signer --quick-generate-key other rsa2048 sign never
	signer --faked-system-time 20200101T000000 --quick-generate-key lapsed rsa2048 sign 1y
}

teardown_file() {
	gpgconf --homedir "$SIGNER" --kill gpg-agent
	rm -rf "$SIGNER"
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	serve www
	mkdir -p etc/yum.repos.d
	echo 'lib 1-1' | rpmmd www/r
	for name in ours other lapsed; do
		signer --armor --comment 'A sample' --export "=$name" >"www/$name.key"
	done
	repo_file "baseurl=$SERVER/r" repo_gpgcheck=1 "gpgkey=$SERVER/ours.key"
}

teardown() {
	stop_servers
}

signer() {
	gpg --homedir "$SIGNER" --quiet --batch --yes --passphrase '' "$@" 3>&-
}

# sign KEY [OPTION...]
sign() {
	signer --local-user "=$1" "${@:2}" --armor --detach-sign www/r/repodata/repomd.xml
}

both_accept() {
	same "$(root lib --repo etc/yum.repos.d)" 'lib 1-1 r'
	same "$(dnf_latest lib)" 'lib 1-1 r'
}

both_refuse() {
	refused "$1" lib --repo etc/yum.repos.d
	run -1 dnf_latest lib
	contains "$output" GPG
}

@test "a signature by any of the keys passes" {
	sign ours
	both_accept
	repo_file "baseurl=file://$PWD/www/r" repo_gpgcheck=1 "gpgkey=$SERVER/other.key" "  file://$PWD/www/ours.key"
	both_accept
	cat www/other.key www/ours.key >www/both.key
	repo_file "baseurl=$SERVER/r" repo_gpgcheck=1 "gpgkey=$SERVER/both.key"
	both_accept
	sign other --local-user =ours
	repo_file "baseurl=$SERVER/r" repo_gpgcheck=1 "gpgkey=$SERVER/ours.key"
	both_accept
	signer --export =ours >www/ours.key
	same "$(root lib --repo etc/yum.repos.d)" 'lib 1-1 r'
}

@test "a signature that is missing, a stranger's, out of date or no signature is refused" {
	for base in "$SERVER" "file://$PWD/www"; do
		repo_file "baseurl=$base/r" repo_gpgcheck=1 "gpgkey=$SERVER/ours.key $SERVER/lapsed.key"
		rm -f www/r/repodata/repomd.xml.asc
		both_refuse 'repo_gpgcheck needs a signature'
		sign other
		both_refuse "a key that 'gpgkey' does not name"
		sign lapsed --faked-system-time 20200601T000000
		both_refuse 'a key that has expired'
		sign ours
		both_accept
		echo >>www/r/repodata/repomd.xml
		both_refuse 'does not match repomd.xml'
	done
	echo 'Another text' | signer --local-user =ours --clearsign >www/r/repodata/repomd.xml.asc
	both_refuse 'is not a signature that can be checked'
}

@test "only repo_gpgcheck asks for it, in the file or in dnf.conf" {
	repo_file "baseurl=$SERVER/r" gpgcheck=1 "gpgkey=$SERVER/ours.key"
	both_accept
	mkdir etc/dnf
	printf '%s\n' '[main]' repo_gpgcheck=1 >etc/dnf/dnf.conf
	both_refuse 'repo_gpgcheck needs a signature'
	echo repo_gpgcheck=0 >>etc/yum.repos.d/r.repo
	both_accept
}

@test "a key that is missing or is none is named" {
	sign ours
	repo_file "baseurl=$SERVER/r" repo_gpgcheck=1
	both_refuse "r.repo:1: error: repository 'r' needs a gpgkey"
	echo 'Moved' >www/ours.key
	repo_file "baseurl=$SERVER/r" repo_gpgcheck=1 "gpgkey=$SERVER/ours.key"
	both_refuse "ours.key' holds no public key"
	repo_file "baseurl=$SERVER/r" repo_gpgcheck=1 gpgkey=file:///etc/pki/rpm-gpg/sample
	refused "gpgkey: cannot read '/etc/pki/rpm-gpg/sample'" lib --repo etc/yum.repos.d
	mkdir -p etc/pki/rpm-gpg
	signer --armor --export =ours >etc/pki/rpm-gpg/sample
	same "$(root lib --repo etc/yum.repos.d)" 'lib 1-1 r'
	run -2 env PATH=/nowhere "$OHPCGEN" resolve "${PLATFORM[@]}" lib --repo etc/yum.repos.d
	contains "$output" 'repo_gpgcheck needs gpgv'
}

@test "--offline does not take what was read unchecked" {
	root lib --repo "r=$SERVER/r"
	refused 'not in the cache' lib --repo etc/yum.repos.d --offline
	sign ours
	root lib --repo etc/yum.repos.d
	same "$(root lib --repo etc/yum.repos.d --offline)" 'lib 1-1 r'
}

@test "an unsigned mirror gives way, and the login goes to no other server" {
	local keys=$SERVER
	sign ours
	echo 'lib 2-1' | rpmmd mirrors/private/unsigned
	cp -r www/r mirrors/private/signed
	serve mirrors
	repo_file "baseurl=$SERVER/private/unsigned $SERVER/private/signed" username=user1 password=secret \
		repo_gpgcheck=1 "gpgkey=$keys/ours.key"
	same "$(root lib --repo etc/yum.repos.d)" 'lib 1-1 r'
	same "$(grep key "$REQUESTS")" /ours.key
}
