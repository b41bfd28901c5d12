# Repositories and servers for a bats file that has loaded common.bash. Call stop_servers in teardown.

PLATFORM=(--distro alma9 --arch x86_64)

# rpmmd FOLDER [OPTION...]: see make-rpmmd.
rpmmd() {
	"$ROOT/tests/lib/make-rpmmd" "$@"
}

# serve FOLDER [OPTION...]: sets PORT and SERVER. Requests are logged in the file $REQUESTS.
serve() {
	REQUESTS=$BATS_TEST_TMPDIR/requests
	local pipe=$BATS_TEST_TMPDIR/port.${#SERVERS[@]}
	mkdir -p "$1"
	mkfifo "$pipe"
	touch "$REQUESTS"
	"$ROOT/tests/lib/repo-server" "$1" "$REQUESTS" "${@:2}" >"$pipe" 2>/dev/null 3>&- &
	SERVERS+=($!)
	read -r PORT <"$pipe"
	export SERVER=http://127.0.0.1:$PORT
}

# shellcheck disable=SC2034
SERVER_FAULTS=(half 404-page 200-page 200-text 200-xml 200-empty)

# fault_at N KIND: forgets the requests so far, and answers the Nth from now with that fault.
fault_at() {
	: >"$REQUESTS"
	echo "$1 $2" >"$REQUESTS.fault"
}

stop_servers() {
	local server
	for server in "${SERVERS[@]}"; do
		kill "$server"
		wait "$server" || true
	done
	SERVERS=()
}

# root ARGUMENT...: "NAME VERSION REPOSITORY" for each package that `resolve` puts in the root.
root() {
	local json
	json=$(ohpcgen resolve --json "${PLATFORM[@]}" "$@") || return
	jq -r '.roots[].packages[] | "\(.name) \(.version) \(.repository)"' <<<"$json" | LC_ALL=C sort
}

# refused PART ARGUMENT...: `resolve` exits 2, with PART in its message and no result.
refused() {
	run -2 --separate-stderr ohpcgen resolve "${PLATFORM[@]}" "${@:2}"
	# shellcheck disable=SC2154
	contains "$stderr" "$1"
	same "$output" ''
}

# stub_rpm FOLDER NAME VERSION [TAG...]: builds an RPM that holds /usr/share/NAME/data.
stub_rpm() {
	local top=$BATS_TEST_TMPDIR/rpmbuild
	mkdir -p "$top" "$1"
	printf '%s\n' "Name: $2" "Version: $3" 'Release: 1' 'Summary: A stub' 'License: MIT' \
		'BuildArch: noarch' "${@:4}" '%description' '%install' \
		"install -D /dev/null %{buildroot}/usr/share/$2/data" '%files' "/usr/share/$2/data" \
		>"$top/stub.spec"
	rpmbuild --quiet -bb --define "_topdir $top" --define "_rpmdir $(realpath "$1")" \
		--define '__os_install_post %{nil}' "$top/stub.spec" >/dev/null 2>&1
}

# Writes modules.yaml: node 16-1.m is in the default stream, and node 22-1.m in another.
write_node_modules() {
	cat >modules.yaml <<-END
		---
		document: modulemd-defaults
		data: {module: node, stream: "16"}
		---
		document: modulemd
		data: {name: node, stream: "16", artifacts: {rpms: ["node-0:16-1.m.x86_64"]}}
		---
		document: modulemd
		data: {name: node, stream: "22", artifacts: {rpms: ["node-0:22-1.m.x86_64"]}}
	END
}

# repo_file LINE...: the repository r, in etc/yum.repos.d.
repo_file() {
	printf '%s\n' '[r]' "$@" >etc/yum.repos.d/r.repo
}

# dnf_latest NAME [OPTION...]: as root does, what a fresh dnf finds through etc/yum.repos.d.
dnf_latest() {
	local system
	system=$(mktemp -d "$BATS_TEST_TMPDIR/dnf.XXX")
	cp -r etc "$system/"
	mkdir -p "$system/etc/dnf"
	[[ -e etc/dnf/dnf.conf ]] || echo '[main]' >"$system/etc/dnf/dnf.conf"
	[[ -e etc/dnf/vars/releasever ]] || set -- "$@" --releasever 9
	dnf -q -y --noplugins --installroot "$system" --forcearch x86_64 --setopt skip_if_unavailable=0 \
		--setopt retries=1 repoquery --latest-limit 1 --qf '%{name} %{evr} %{repoid}' "$@"
}

# zypper_latest NAME RELEASE: the same from zypper.
zypper_latest() {
	local system
	system=$(mktemp -d "$BATS_TEST_TMPDIR/zypper.XXX")
	mkdir -p "$system/etc/zypp"
	cp -r etc/yum.repos.d "$system/etc/zypp/repos.d"
	printf '%s\n' '[main]' 'arch = x86_64' >"$system/zypp.conf"
	ZYPP_CONF=$system/zypp.conf ZYPP_LOGFILE=/dev/null zypper --root "$system" --releasever "$2" \
		--non-interactive --no-gpg-checks --xmlout search --details --match-exact "$1" |
		sed -n 's/.* name="\([^"]*\)".* edition="\([^"]*\)".* repository="\([^"]*\)".*/\1 \2 \3/p'
}
