# For tests of publish: small RPMs, a signing key, and dnf and zypper on roots of their own.
# shellcheck source=common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"
# shellcheck source=repos.bash
source "$ROOT/tests/lib/repos.bash"

setup_file() {
	export GNUPGHOME=$BATS_FILE_TMPDIR/gpg
	mkdir -m 700 "$GNUPGHOME"
	new_key site@example.org rsa2048
}

teardown_file() {
	gpgconf --kill gpg-agent
}

# The workspace's only environment is the folder distro, which has bash and /usr/share/base/data.
setup() {
	isolate "$BATS_TEST_TMPDIR"
	cat >ohpcgen.yaml <<-END
		environment: local
		environments: {local: {repos: [distro]}}
	END
	stub_rpm distro base 1.0 'Provides: /bin/sh' 'Provides: libc.so.6'
}

teardown() {
	stop_servers
}

# new_key ADDRESS ALGORITHM [PASSPHRASE]
new_key() {
	gpg --quiet --batch --pinentry-mode loopback --passphrase "${3:-}" \
		--quick-generate-key "$1" "$2" sign never 2>/dev/null 3>&-
}

# built NAME VERSION-RELEASE [TAG...]: an RPM where `build` would leave it for $CELLS, in place of
# the cell's earlier ones. Its file $FILE holds $TEXT, or else its version.
built() {
	local cells=${CELLS:-alma9/x86_64} top=$BATS_TEST_TMPDIR/rpmbuild file=${FILE:-/opt/$1/version}
	printf '%s\n' "Name: $1" "Version: ${2%-*}" "Release: ${2#*-}" 'Summary: A sample' \
		'License: MIT' "${@:3}" '%description' '%install' "mkdir -p %{buildroot}${file%/*}" \
		"echo ${TEXT:-$2} >%{buildroot}$file" '%files' "$file" >"$top/sample.spec"
	rm -rf "rpms/$cells/$1"
	rpmbuild --quiet "${STAGE:--bb}" --target "${cells#*/}" --dbpath "$top/db" -D "_topdir $top" \
		-D "_rpmdir $PWD/rpms/$cells/$1" -D "_srcrpmdir $PWD/rpms/$cells/$1" \
		-D '_rpmfilename %%{NAME}.rpm' -D '__spec_install_post %{nil}' "$top/sample.spec" \
		>"$top/log" 2>&1 || ! cat "$top/log" >&2
}

publish() {
	ohpcgen publish rpms -o repo "$@"
}

signed() {
	publish --sign site@example.org "$@"
}

# listed [FOLDER]: the RPMs that a client finds there. It fails unless every checksum holds, and
# the signature too when there is one.
listed() (
	set -o pipefail
	cd "${1:-repo/alma9}" || return
	sums() {
		xmllint --xpath '//*[local-name()="checksum"]/text() | //*[local-name()="location"]/@href' - |
			sed 's/ href="\(.*\)"/ \1/' | paste -d ' ' - -
	}
	if [[ -e repodata/repomd.xml.key ]]; then
		gpg --dearmor <repodata/repomd.xml.key >"$BATS_TEST_TMPDIR/keyring"
		gpgv --keyring "$BATS_TEST_TMPDIR/keyring" repodata/repomd.xml{.asc,} 2>/dev/null || return
	fi
	sums <repodata/repomd.xml | sha256sum --check --quiet --strict || return
	gzip --test repodata/*.gz || return
	zcat "$(sums <repodata/repomd.xml | grep -o 'repodata/.*primary.*')" | sums |
		sha256sum --check --strict | sed 's|.*/||; s/\.rpm: OK$//' | LC_ALL=C sort | paste -sd ' '
)

# state FOLDER: every name below it, with the checksum of each file.
state() {
	(cd "$1" && find . \( -type f -exec sha256sum {} + \) -o -printf '%p %l\n' | sort)
}

as_root() {
	if ((EUID)); then unshare --map-root-user "$@"; else "$@"; fi
}

# with_dnf and with_zypper ARGUMENT...: on the roots ./dnf and ./zypper, which know only the .repo
# file at $CLIENT_FILE. Each accepts the key that the file names, and checks as the file says.
with_dnf() {
	mkdir -p dnf/repos
	echo '[main]' >dnf/dnf.conf
	cp "${CLIENT_FILE:-repo/alma9/ohpcgen.repo}" dnf/repos/
	as_root dnf --assumeyes --config "$PWD/dnf/dnf.conf" --noplugins --installroot "$PWD/dnf" \
		--releasever 9 --setopt "reposdir=$PWD/dnf/repos" --setopt skip_if_unavailable=0 --refresh "$@" 3>&-
}

with_zypper() {
	mkdir -p zypper/etc/zypp/repos.d
	cp "${CLIENT_FILE:-repo/alma9/ohpcgen.repo}" zypper/etc/zypp/repos.d/
	local zypper=(env ZYPP_CONF=/dev/null ZYPP_LOGFILE=/dev/null zypper --root "$PWD/zypper"
		--non-interactive --gpg-auto-import-keys)
	as_root "${zypper[@]}" refresh 3>&- && as_root "${zypper[@]}" "$@" 3>&-
}
