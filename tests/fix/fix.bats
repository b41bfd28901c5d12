#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

# A spec with each mistake, a comment in Latin-1, and odd blanks.
old_fashioned() {
	touch specs/{a,b}.patch specs/notes
	AFTER=$'%{dir}\t/opt/tool\n%prep\n%patch1  -p1\n%patch -p0\ncat %{SOURCE0} %{SOURCE7}' handwritten tool \
		$'# caf\xe9 ' 'Source7: notes' 'Source:   https://example.org/tool.tgz' 'Patch0: a.patch' 'Patch1: b.patch' \
		'%if %{_vendor} == suse' '%endif that was SUSE'
	chmod 640 specs/tool.spec
}

@test "it mends each kind, keeps every other byte, and --dry-run shows just that" {
	old_fashioned
	cp specs/tool.spec before
	text 1 lint --fix --dry-run --distro leap15.5
	cmp before specs/tool.spec
	same "$(grep -a '^+[^+]' <<<"$output" | sort)" \
		"$(printf '+%s\n' '%if "%{_vendor}" == "suse"' '%endif # that was SUSE' $'%dir\t/opt/tool' \
			'%patch -P 1  -p1' '%patch -P 0 -p0' 'Source0:   https://example.org/tool.tgz' | sort)"
	run ohpcgen lint --fix --distro leap15.5,alma9
	contains "$output" "mended 'specs/tool.spec'"
	same "$(diff -a before specs/tool.spec | grep -ac '^>')" 6
	contains "$(<specs/tool.spec)" 'Source0:   https://example.org/tool.tgz'
	same "$(stat -c %a specs/tool.spec)" 640
	text 0 lint --fix --dry-run --distro leap15.5,alma9
	same "$output" ''
}

@test "a change that alters anything else is left out, and the others are kept" {
	touch specs/a.patch specs/notes
	AFTER=$'%prep\n%patch0\ncat %{SOURCE8}' handwritten tool 'Source7: notes' \
		'Source: https://example.org/tool.tgz' 'Patch0: a.patch'
	run --separate-stderr ohpcgen lint --fix
	contains "$stderr" 'specs/tool.spec:7 is left as it is'
	contains "$(<specs/tool.spec)" 'Source: https'
	contains "$(<specs/tool.spec)" '%patch -P 0'
}

@test "what is waived stays, as do the line ends of a spec from Windows" {
	touch specs/a.patch
	AFTER=$'%{dir} /opt/tool\n%prep\n%patch0' handwritten tool 'Patch0: a.patch' \
		'# ohpcgen: waive unexpanded-macro: Our project defines it.'
	sed -i 's/$/\r/' specs/tool.spec
	sed 's/%patch0/%patch -P 0/' specs/tool.spec >expected
	run ohpcgen lint --fix
	cmp expected specs/tool.spec
}

@test "a checksum is filled in from a source that is at hand, or that --sources gets" {
	mkdir -p served/tool-1.0 && touch served/tool-1.0/file
	tar -C served -czf served/tool-1.0.tar.gz tool-1.0
	describe tool <<<"sources: ['file://$PWD/served/tool-1.0.tar.gz']"
	text 0 lint --fix --sources tool
	contains "$(<specs/tool.yaml)" "$(sha256sum <served/tool-1.0.tar.gz | cut -c -64)"

	handwritten listed 'Source0: https://example.org/tool-1.0.tar.gz'
	mkdir specs/listed && mv specs/listed.spec specs/listed
	printf '# sums' >specs/listed/ohpc.checksums
	run --separate-stderr ohpcgen lint --fix listed
	contains "$stderr" "a checksum of 'listed' stays missing"
	cp served/tool-1.0.tar.gz specs/listed
	run ohpcgen lint --fix listed
	(cd specs/listed && sha512sum --check --strict ohpc.checksums)
}
