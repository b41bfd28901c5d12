#!/usr/bin/env bats
# shellcheck source=../lib/publish.bash
source "$BATS_TEST_DIRNAME/../lib/publish.bash"

# unchanged_by STATUS PART COMMAND...: it ends so, says that, and leaves ./repo as it is.
unchanged_by() {
	local before
	before=$(state repo)
	run "-$1" "${@:3}"
	contains "$output" "$2"
	same "$(state repo)" "$before"
}

@test "each distro gets a repository of all its arches, and hidden folders are passed over" {
	built tool 1.0-1
	STAGE=-bs built source 1.0-1 'BuildRequires: nothing'
	CELLS=alma9/aarch64 built tool 1.0-1
	CELLS=leap15.6/x86_64 built tool 1.0-2
	built hidden 1.0-1
	mv rpms/alma9/x86_64/{,.}hidden
	run -0 publish --url https://rpms.example.org/site/ --name site
	same "$output" 'repo/leap15.6/site.repo: 1 RPM, not signed
  added    tool-1.0-2.x86_64.rpm
repo/alma9/site.repo: 3 RPMs, not signed
  added    source-1.0-1.src.rpm
  added    tool-1.0-1.aarch64.rpm
  added    tool-1.0-1.x86_64.rpm'
	same "$(listed)" 'source-1.0-1.src tool-1.0-1.aarch64 tool-1.0-1.x86_64'
	same "$(listed repo/leap15.6)" tool-1.0-2.x86_64
	contains "$(<repo/alma9/site.repo)" $'\nbaseurl=https://rpms.example.org/site/alma9\n'
}

@test "a second run changes nothing, and the builds are never touched" {
	built tool 1.0-1
	builds=$(state rpms)
	signed --url https://rpms.example.org --name site
	unchanged_by 0 '1 published already' signed
	unchanged_by 0 '1 published already' ohpcgen publish . -o repo --sign site@example.org --distro alma9 --dry-run
	same "$(state rpms)" "$builds"
}

@test "an RPM from elsewhere needs --distro, which also narrows" {
	built tool 1.0-1
	CELLS=leap15.6/x86_64 built tool 1.0-2
	cp rpms/alma9/x86_64/tool/tool.rpm ./-loose.rpm
	run -2 ohpcgen publish -o repo -- -loose.rpm
	contains "$output" 'say which it is for, with --distro'
	ohpcgen publish -o repo --distro el9 -- -loose.rpm
	same "$(listed repo/rocky9) $(listed)" 'tool-1.0-1.x86_64 tool-1.0-1.x86_64'
	publish --distro alma9
	[[ ! -e repo/leap15.6 ]]
	run -2 publish --distro rocky9
	contains "$output" 'in the folders of other distros'
}

@test "a cell whose build did not end well is refused" {
	built lib 1.0-1
	publish
	built tool 1.0-1
	CELLS=leap15.6/x86_64 built tool 1.0-1
	verdict=rpms/alma9/x86_64/tool/built.json
	for ending in pending verify-failed install-failed test-failed; do
		echo "{\"format\": 1, \"status\": \"$ending\"}" >$verdict
		unchanged_by 1 "its build is $ending" publish
	done
	unchanged_by 1 '[failed-build]' ohpcgen publish rpms/alma9/x86_64/tool/tool.rpm -o repo
	for text in '' '{"format": 1}' '{"format": 2, "status": "ok"}'; do
		echo "$text" >$verdict
		unchanged_by 2 "'$verdict' is damaged, or from a later ohpcgen" publish
	done
	echo '{"format": 1, "status": "ok", "rpms": {"other.rpm": ""}}' >$verdict
	unchanged_by 1 'it is not of the build' publish
	echo '{"format": 1, "status": "ok", "rpms": {"tool.rpm": ""}, "more": []}' >$verdict
	publish
	same "$(listed)" 'lib-1.0-1.x86_64 tool-1.0-1.x86_64'
}

@test "other content under a published name is refused, even once that is removed" {
	built tool 1.0-1
	signed
	built tool 1.0-1 '%define _buildhost elsewhere' '%define _binary_payload w1.gzdio'
	unchanged_by 0 '1 published already' signed
	TEXT=other built tool 1.0-1
	unchanged_by 1 'tool-1.0-1.x86_64.rpm was published with other content' signed
	for tag in 'Requires: base' 'Epoch: 1'; do
		built tool 1.0-1 "$tag"
		unchanged_by 1 '[same-name]' signed
	done
	built tool 1.0-2
	signed --keep 1
	TEXT=other built tool 1.0-1
	unchanged_by 1 '[same-name]' signed
}

@test "two RPMs of one name are refused, unless each arch has built its own noarch" {
	TEXT=one built data 1.0-1 'BuildArch: noarch'
	mv rpms/alma9/x86_64/{data,copy}
	TEXT=two built data 1.0-1 'BuildArch: noarch'
	run -1 publish
	contains "$output" 'has the same name, version and release, and other content'
	rm -r rpms/alma9/x86_64/copy
	publish
	CELLS=alma9/aarch64 built data 1.0-1 'BuildArch: noarch'
	unchanged_by 0 "aarch64/data/data.rpm: warning: it differs from 'rpms/alma9/x86_64/" publish
}

@test "a release that sorts below the published one gets a warning" {
	built tool 1.10-1
	publish
	built tool 1.9-1
	run -0 publish
	contains "$output" '1.9-1 does not sort above the published 1.10-1'
	built tool 1.2-1 'Epoch: 1'
	CELLS=alma9/aarch64 built tool 1.0-1
	run -0 publish
	lacks "$output" warning
}

@test "--keep removes the oldest releases by rpm's order, and without it all stay" {
	built other 1.0-1
	for version in 1.10 1.8 1.9; do
		built tool $version-1
		publish
	done
	unchanged_by 0 'removed  tool-1.8-1.x86_64.rpm' publish --keep 2 --dry-run
	touch repo/alma9/unsigned/mine.rpm
	publish --keep 1
	same "$(listed)" 'other-1.0-1.x86_64 tool-1.10-1.x86_64'
	same "$(cd repo/alma9/unsigned && echo *)" 'mine.rpm other-1.0-1.x86_64.rpm tool-1.10-1.x86_64.rpm'
	unchanged_by 0 'skipped  tool-1.9-1.x86_64.rpm, which is past --keep' publish --keep 1
}

@test "--keep spares a release that another package needs, and says who holds it back" {
	built data 1.0-1
	built lib 1.0-1 'Provides: libfoo.so.1' 'Requires: data = 1.0-1'
	built tool 1.0-1 'Requires: libfoo.so.1' 'Requires: lib >= 1.0'
	publish
	built data 2.0-1
	built lib 2.0-1 'Provides: libfoo.so.2' 'Requires: data = 2.0-1'
	run -0 publish --keep 1
	contains "$output" 'kept     lib-1.0-1.x86_64.rpm, which tool-1.0-1.x86_64.rpm needs'
	contains "$output" 'kept     data-1.0-1.x86_64.rpm, which lib-1.0-1.x86_64.rpm needs'
	same "$(grep -c holds-back <<<"$output")" 1
	contains "$output" 'it needs libfoo.so.1, which lib-1.0-1.x86_64.rpm provides'
	built tool 1.0-2 'Requires: libfoo.so.2'
	run -0 publish --keep 1
	lacks "$output" warning
	same "$(listed)" 'data-2.0-1.x86_64 lib-2.0-1.x86_64 tool-1.0-2.x86_64'
}

@test "a set that would not install is refused whole" {
	built lib 1.0-1
	publish
	rm -r rpms
	built fine 1.0-1 'Requires: libc.so.6 /usr/share/base/data /opt/lib/version'
	CELLS=leap15.6/x86_64 built fine 1.0-1
	for tags in 'Requires: lib >= 2' 'Requires(post): /usr/bin/none' $'Requires: fine\nConflicts: base'; do
		built tool 1.0-1 "$tags"
		unchanged_by 1 'tool.rpm: error: it would not install on alma9 x86_64' publish
		same "$(grep -c error <<<"$output")" 1
	done
	built tool 1.0-1
	CELLS=alma9/aarch64 built tool 1.0-1 'Requires: lib'
	unchanged_by 1 $'alma9 aarch64:\n  needs lib\n' publish
	run -1 publish --json
	same "$(jq -c '[.published, .environment, (.findings[] | .rule, .distro, .package, .dependency)]' <<<"$output")" \
		'[false,"local","uninstallable","alma9","tool","lib"]'
	run -0 publish --no-install-check --json
	same "$(jq -c '[.published, .environment, (.repositories[1] | .rpms, .added[0])]' <<<"$output")" \
		'[true,null,4,"fine-1.0-1.x86_64.rpm"]'
}

@test "RPMs that fail for one reason are reported once, but all in JSON" {
	built one 1.0-1 'Requires: absent'
	built two 1.0-1 'Requires: absent'
	run -1 publish
	same "$(grep -c 'needs absent' <<<"$output")" 1
	contains "$output" '(likewise 1 more RPM)'
	same "$(publish --json | jq -c '[.findings[].package]')" '["one","two"]'
}

@test "packages that exclude each other may share a repository" {
	built one 1.0-1 'Conflicts: two'
	built two 1.0-1
	publish
	same "$(listed)" 'one-1.0-1.x86_64 two-1.0-1.x86_64'
}

@test "an environment that cannot be reached, or cannot tell, publishes nothing" {
	built tool 1.0-1 'Requires: libnowhere.so.1'
	run -2 publish --repo http://127.0.0.1:1/distro
	contains "$output" --no-install-check
	run -1 publish --env sample
	contains "$output" 'the snapshot does not know that name'
	[[ ! -e repo/alma9 ]]
}

@test "a deleted RPM is put back when it is given, and else withdrawn unless it is needed" {
	built lib 1.0-1
	built tool 1.0-1 'Requires: lib'
	signed
	rm repo/alma9/signed-*/tool-*
	signed
	same "$(listed)" 'lib-1.0-1.x86_64 tool-1.0-1.x86_64'
	rm -r repo/alma9/signed-*/lib-* rpms/alma9/x86_64/lib
	unchanged_by 1 'needs lib' signed
	built tool 1.0-2
	run -0 signed
	contains "$output" 'lib-1.0-1.x86_64.rpm has been deleted'
	same "$(listed)" 'tool-1.0-1.x86_64 tool-1.0-2.x86_64'
}

@test "keys that cannot serve" {
	built tool 1.0-1
	signed
	built tool 1.0-2
	unchanged_by 2 'is signed, and its clients would refuse it unsigned' publish
	unchanged_by 2 "gpg has no secret key 'nobody'" publish --sign nobody
	gpg --quiet --batch --passphrase '' --faked-system-time 20200101T000000 \
		--quick-generate-key old@example.org rsa2048 sign 1d
	unchanged_by 2 'is expired, revoked, or not for signing' publish --sign old@example.org
	new_key locked@example.org rsa2048 secret
	unchanged_by 2 "'example.org' fits the keys" publish --sign example.org
	echo 'pinentry-mode error' >"$GNUPGHOME/gpg.conf"
	unchanged_by 2 "cannot sign 'tool-1.0-2.x86_64.rpm'" publish --sign locked@example.org
	rm "$GNUPGHOME/gpg.conf"
	new_key curve@example.org ed25519
	unchanged_by 0 "alma9's rpm 4.16" publish --sign curve@example.org --dry-run
}

@test "damaged RPMs, and folders that are not ours, are left alone" {
	built lib 1.0-1
	publish
	built tool 1.0-1
	truncate -s -30 rpms/alma9/x86_64/tool/tool.rpm
	unchanged_by 2 "tool.rpm' is damaged" publish
	echo text >rpms/alma9/x86_64/tool/tool.rpm
	unchanged_by 2 "tool.rpm' is not an RPM" publish
	built tool 1.0-1
	unchanged_by 2 "cannot read 'none.rpm'" publish none.rpm --distro alma9
	mkdir empty
	unchanged_by 2 "there is no RPM in 'empty'" publish empty
	cp rpms/alma9/x86_64/tool/tool.rpm repo/alma9/unsigned/lib-1.0-1.x86_64.rpm
	unchanged_by 2 'is not the RPM that was published' publish
	sed -i 's/"format": 1/"format": 2/' repo/alma9/repodata/published.json
	unchanged_by 2 'from a later ohpcgen' publish
	rm repo/alma9/repodata
	unchanged_by 2 "was not made by 'ohpcgen publish'" publish
	ohpcgen publish repo -o again
	same "$(listed again/alma9)" tool-1.0-1.x86_64
}

@test "mistakes on the command line" {
	built tool 1.0-1
	while IFS='|' read -r option value part; do
		run -2 publish "$option" "$(printf '%b' "$value")"
		contains "$output" "$part"
	done <<-'END'
		--keep|0|a number from 1
		--keep|two|a number from 1
		--sign||takes a key
		--name|../up|--name takes letters
		--url|rpms.example.org|takes an http
		--url|https://example.org/\ngpgcheck=0|cannot hold a blank
		--url|https://me:secret@example.org/|cannot hold a login
		--distro|alam9|did you mean 'alma9'
	END
	run -2 ohpcgen publish rpms
	contains "$output" 'with -o DIR'
	publish --dry-run
	[[ ! -e repo ]]
}

@test "a workspace's template shapes the .repo file" {
	built tool 1.0-1
	publish
	mkdir -p templates/publish
	cat "$ROOT/templates/publish/client.repo" - >templates/publish/client.repo <<<'priority=10'
	publish
	same "$(tail -n 1 repo/alma9/ohpcgen.repo)" priority=10
}
