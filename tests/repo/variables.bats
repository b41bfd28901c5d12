#!/usr/bin/env bats
# Variables in .repo files, beside dnf and zypper.
# shellcheck disable=SC2016,SC2034

load ../lib/common
load ../lib/repos

setup() {
	isolate "$BATS_TEST_TMPDIR"
	serve www
	mkdir -p etc/yum.repos.d etc/dnf/vars
}

teardown() {
	stop_servers
}

@test "a variable with no value reaches the server as it does from dnf" {
	echo 'lib 1-1' | rpmmd www/r
	echo "$SERVER/r" >www/list
	repo_file "mirrorlist=$SERVER/list"'?repo=epel-$releasever&arch=$basearch&infra=$infra&content=${contentdir}'
	same "$(root lib --repo etc/yum.repos.d)" 'lib 1-1 r'
	same "$(dnf_latest lib)" 'lib 1-1 r'
	same "$(grep '^/list' "$REQUESTS" | uniq)" '/list?repo=epel-9&arch=x86_64&infra=$infra&content=${contentdir}'

	repo_file "baseurl=$SERVER/\$contentdir/r"
	refused "'\$contentdir' has no value; if it needs one" lib --repo etc/yum.repos.d
	contains "$stderr" 'status 404'
}

@test "any value takes variables, and a node's own release counts, as in dnf" {
	printf '%s\n' 'lib 1-1' 'lib 2-1' | rpmmd www/private/9.4
	echo 9.4 >etc/dnf/vars/releasever
	echo secret >etc/dnf/vars/token
	echo 2 >etc/dnf/vars/held
	echo 1 >etc/dnf/vars/wanted
	repo_file "baseurl=$SERVER/private/\$releasever" username=user1 'password=$token' \
		'exclude=lib-$held' 'enabled=$wanted'
	same "$(root lib --repo etc/yum.repos.d)" 'lib 1-1 r'
	same "$(dnf_latest lib)" 'lib 1-1 r'

	echo 'lib 3-1' | rpmmd www/private/9.5
	echo 'environments: {e: {repos: etc/yum.repos.d, variables: {releasever: 9.5}}}' >ohpcgen.yaml
	same "$(root lib --env e)" 'lib 3-1 r'
	same "$(dnf_latest lib --releasever 9.5)" 'lib 3-1 r'
}

# Debian's dnf is too old for these forms. Newer ones took them from zypper.
@test "EL10 has a minor release, and the choices that hang on it agree with zypper" {
	echo 'lib 9-1' | rpmmd www/9/stable
	echo 'lib 10-1' | rpmmd www/10z/stable
	echo 'lib 11-1' | rpmmd www/10/stable
	repo_file "baseurl=$SERVER"'/$releasever_major${releasever_minor:+z}${none:+x}/${channel:-stable}'
	same "$(root lib --repo etc/yum.repos.d)" 'lib 9-1 r'
	same "$(zypper_latest lib 9)" 'lib 9-1 r'
	same "$(zypper_latest lib 10.1)" 'lib 10-1 r'
	for distro in alma10 rocky10; do
		PLATFORM=(--distro "$distro" --arch x86_64)
		same "$(root lib --repo etc/yum.repos.d)" 'lib 10-1 r'
	done
	echo 'environments: {stream: {repos: etc/yum.repos.d, variables: {releasever_minor: ""}}}' >ohpcgen.yaml
	same "$(root lib --env stream)" 'lib 11-1 r'
	same "$(zypper_latest lib 10)" 'lib 11-1 r'
}

@test "the number of EL10's minor release is never guessed" {
	PLATFORM=(--distro alma10 --arch x86_64)
	echo 'lib 1-1' | rpmmd www/10.1
	repo_file "baseurl=$SERVER"'/$releasever_major${releasever_minor:+.$releasever_minor}'
	refused "r.repo:2: error: '\$releasever_minor' has a value that only your nodes know" \
		lib --repo etc/yum.repos.d
	echo 10.1 >etc/dnf/vars/releasever
	same "$(root lib --repo etc/yum.repos.d)" 'lib 1-1 r'
	same "$(zypper_latest lib 10.1)" 'lib 1-1 r'
}
