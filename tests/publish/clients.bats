#!/usr/bin/env bats
# The real dnf and zypper install from what is published, with signature checks on.
# bats file_tags=slow
# shellcheck source=../lib/publish.bash
source "$BATS_TEST_DIRNAME/../lib/publish.bash"

# install_upgrade_roll_back CLIENT UPGRADE ROLLBACK...
install_upgrade_roll_back() {
	serve repo
	built lib 1.0-1
	built tool 1.0-1 'Requires: lib'
	signed --url "$SERVER"
	"with_$1" install tool
	same "$(cat "$1"/opt/{lib,tool}/version)" $'1.0-1\n1.0-1'

	built tool 1.1-1 'Requires: lib'
	signed --keep 2
	"with_$1" "$2" tool
	same "$(<"$1/opt/tool/version")" 1.1-1

	"with_$1" "${@:3}"
	same "$(<"$1/opt/tool/version")" 1.0-1
	contains "$(<"$REQUESTS")" /alma9/repodata/repomd.xml.asc
}

@test "dnf installs a signed package, upgrades it and rolls it back" {
	install_upgrade_roll_back dnf upgrade downgrade tool
}

@test "zypper installs a signed package, upgrades it and rolls it back" {
	install_upgrade_roll_back zypper update install --oldpackage tool=1.0-1
}

@test "with the .repo file, both refuse metadata that the key did not sign" {
	built tool 1.0-1
	signed
	sed -i 's/<revision>/&1/' repo/alma9/repodata/repomd.xml
	run ! with_dnf install tool
	contains "$output" 'repomd.xml GPG signature verification error'
	run ! with_zypper install tool
	contains "$output" 'Signature verification failed'
}

@test "with the .repo file, both refuse an RPM that the key did not sign" {
	built tool 1.0-1
	signed
	cp rpms/alma9/x86_64/tool/tool.rpm repo/alma9/signed-*/tool-1.0-1.x86_64.rpm
	mkdir forged
	createrepo_c --quiet -o forged repo/alma9
	cp forged/repodata/* repo/alma9/repodata/
	gpg --yes --armor -u site@example.org --detach-sign repo/alma9/repodata/repomd.xml
	run ! with_dnf install tool
	contains "$output" 'is not signed'
	run ! with_zypper install tool
	contains "$output" 'not signed'
}

@test "an unsigned repository works, wherever it lies, and can be signed later" {
	# shellcheck disable=SC2016 # dnf has such a variable
	local folder='site $basearch, 100%{x} é'
	export CLIENT_FILE=$folder/alma9/site.repo
	built tool 1.0~rc1^git+1-1 'Epoch: 2'
	ohpcgen publish rpms -o "$folder" --name site
	with_dnf install tool
	with_zypper install tool
	same "$(cat {dnf,zypper}/opt/tool/version)" $'1.0~rc1^git+1-1\n1.0~rc1^git+1-1'

	rm -r dnf zypper rpms
	built other 1.0-1
	ohpcgen publish rpms -o "$folder" --sign site@example.org
	contains "$(<"$CLIENT_FILE")" $'\ngpgcheck=1'
	with_dnf install tool other
	with_zypper install tool other
	[[ -e dnf/opt/tool && -e zypper/opt/tool && ! -e $folder/alma9/unsigned ]]
}

@test "another key signs all that is published, and says what that means for clients" {
	new_key next@example.org rsa2048
	built tool 1.0-1
	signed
	built tool 1.1-1
	run -0 publish --sign next@example.org
	contains "$output" 'each client will have to accept'
	same "$(find repo -name '*.rpm' | wc -l)" 2
	with_dnf install tool-1.0
	same "$(<dnf/opt/tool/version)" 1.0-1
}

@test "what is refused for a file conflict is what dnf cannot install" {
	FILE=/opt/shared TEXT=one built one 1.0-1
	FILE=/opt/shared TEXT=two built two 1.0-1
	publish
	built both 1.0-1 'Requires: one two'
	run -1 publish
	contains "$output" 'one and two have different files at /opt/shared'
	publish --no-install-check
	run ! with_dnf install both
	contains "$output" 'file /opt/shared conflicts'
}
