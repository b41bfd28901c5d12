#!/usr/bin/env bats
# shellcheck source=../lib/sources.bash
source "$BATS_TEST_DIRNAME/../lib/sources.bash"
# shellcheck source=../lib/checkout.bash
source "$ROOT/tests/lib/checkout.bash"

SPEC=components/libs/foo/SPECS/foo.spec
SOURCES=components/libs/foo/SOURCES

# spec LINE...: foo in a checkout, with these lines after its name.
spec() {
	checkout
	echo 'matrix: {distros: [leap15.5, alma9], arches: x86_64}' >ohpcgen.yaml
	mkdir -p "${SPEC%/*}" "$SOURCES"
	printf '%s\n' 'Name: foo' 'Summary: A sample' 'License: MIT' "$@" >"$SPEC"
	grep -q '^Release' "$SPEC" || sed -i '1a Release: 1' "$SPEC"
	grep -q '^%description' "$SPEC" || printf '%s\n' '%description' 'A sample.' >>"$SPEC"
	echo '%files' >>"$SPEC"
}

# edits VERSION [OPTION...]: the lines that a bump changes.
edits() {
	cp "$SPEC" before
	ohpcgen bump foo "$@" --no-sources --no-check >/dev/null 2>notes || cat notes
	diff before "$SPEC" | sed -n 's/^> //p'
}

# refused MESSAGE ARGUMENT...
refused() {
	cp "$SPEC" before
	run -2 ohpcgen bump foo "${@:2}"
	contains "$output" "$1"
	cmp before "$SPEC"
}

# make_patch NAME FILE BEFORE AFTER
make_patch() {
	write_files "$BATS_TEST_TMPDIR" "a/$2=$3" "b/$2=$4"
	(cd "$BATS_TEST_TMPDIR" && diff -u "a/$2" "b/$2") >"$SOURCES/$1" || true
}

@test "the version, the release and the checksum change, and not a byte besides" {
	release foo-1.0
	release foo-2.10
	spec $'# Gr\xfc\xdfe from 1.0' $'Version:\t1.0 ' 'Release: 7%{?dist}' \
		"Source0: $URL/foo-%{version}.tar.gz" 'Source1: site.conf' '%description' 'A sample.' \
		'%prep' '%setup -q' '%install' 'cat >foo.pc <<E' 'Version: 1.0' E
	touch "$SITE/site.conf" "$SOURCES/site.conf"
	(cd "$SITE" && sha512sum --tag foo-1.0.tar.gz site.conf) >"$SOURCES/ohpc.checksums"
	LC_ALL=C sed 's/\t1.0 /\t2.10 /; s/: 7%/: 1%/' "$SPEC" >expected
	cp -r components untouched
	run -0 ohpcgen bump foo 2.10 --dry-run
	diff -r untouched components
	run -0 ohpcgen bump foo 2.10 --no-check
	cmp expected "$SPEC"
	same "$(<"$SOURCES/ohpc.checksums")" "$(cd "$SITE" && sha512sum --tag foo-2.10.tar.gz site.conf)"
	contains "$output" 'line 6: Release: 1%{?dist}'
	contains "$output" 'line 15 still has the old version: Version: 1.0'
}

@test "the macros behind the version are edited, and its other spellings" {
	spec '%define major 3.24' '%{!?minor:%global minor 2}' '%global rel 4' '%global other 3.24' \
		'Version: %{major}.%minor%{?extra}' 'Release: %{rel}%{?dist}' \
		'Source0: https://example.org/v%{major}/foo-%{version}.tar.gz'
	same "$(edits 4.0.1)" $'%define major 4.0\n%{!?minor:%global minor 1}\n%global rel 1'
	refused 'cannot put 4.1 in place of 4.0.1' 4.1 --no-sources

	spec 'Version: 1.81.0' '%define flat 1_81_0' '%define short 1.81' 'Release: %{?dist}.3' \
		'Source0: https://example.org/%short/foo_%{flat}.tar.gz' \
		'Source1: https://example.org/other-1.81.0.tar.gz' '%description' '%prep' \
		'%setup -q -n foo-1-81-0'
	same "$(edits 2.0.3)" "\
Version: 2.0.3
%define flat 2_0_3
%define short 2.0
Release: %{?dist}.1
%setup -q -n foo-2-0-3"

	spec 'Version: 4.9.3' 'Release: 0' 'Source0: https://4.9.example.org/R-4/v4.9/R4-%{version}.tgz'
	same "$(edits 5.1)" $'Version: 5.1\nSource0: https://4.9.example.org/R-5/v5.1/R4-%{version}.tgz'
}

@test "of several versions, the chosen cells' one moves, and the release stays" {
	spec '%global new 2.0' '%global old 1.0' '%if 0%{?rhel}' '%global v %{new}' '%else' \
		'%global v %{old}' '%endif' 'Version: %{v}' 'Release: 3' \
		'Source0: https://example.org/foo-%{old}.tgz' 'Source1: https://example.org/foo-%{new}.tgz'
	refused 'has the versions 1.0 and 2.0; choose one' 2.1
	same "$(edits 2.1 --distro alma9)" '%global new 2.1'
}

@test "a bump that cannot be right leaves the spec alone" {
	spec 'Version: %(echo 1.0)'
	refused 'cannot put 2.0 in place of 1.0' 2.0
	spec '%if 0%{?rhel}' 'Version: %(echo 1.0)' '%else' 'Version: 1.0' '%endif'
	refused 'would leave foo/alma9/x86_64 at version 1.0' 2.0
	spec 'Version: 1.0' "Source0: $URL/58097d9.tar.gz#/foo-%{version}.tar.gz"
	refused 'does not change with the version' 2.0
	spec 'Version: 1.0' "Source0: $URL/%{version}/foo.tar.gz"
	refused '2.0/foo.tar.gz' 2.0
	refused 'cannot stand in a Version tag' 2.0-1
	refused 'cannot stand in a Version tag' '2%(id)'
	refused 'looks like a tag' v2.0
	touch "$SOURCES/foo.tar.gz"
	refused 'would stand for the new source too' 2.0
	spec 'Version: 1.0' 'Nonsense: 1'
	refused 'does not parse' 2.0
}

@test "the old archive does not pass for the new version, nor a missing one for tried" {
	spec 'Version: 1.0' "Source0: $URL/58097d9.tar.gz" 'Source1: notes-%{version}.txt'
	refused "58097d9.tar.gz' does not change with the version" 2.0
	spec 'Version: 1.0' 'Source0: foo-1.0.tar.gz'
	refused "'foo-1.0.tar.gz' does not change with the version" 2.0
	spec 'Version: 1.0' "Source0: $URL/58097d9.tar.gz" "Source1: $URL/docs-%{version}.tar.gz"
	same "$(edits 2.0)" 'Version: 2.0'
	contains "$(<notes)" "the first archive is still '$URL/58097d9.tar.gz'"
	spec 'Version: 1.0' 'Source0: foo-%{version}.tar.gz' '%description' '%prep' '%setup -q'
	run -1 ohpcgen bump foo 2.0 --no-check
	contains "$output" "%prep fails: there is no file 'foo-2.0.tar.gz'"
}

@test "each patch gets a verdict, also after one that fails" {
	release foo-2.0 'a.c=zero\none\ntwo\nthree' 'b.c=fixed' 'c.c=rewritten'
	spec 'Version: 1.0' "Source0: $URL/foo-%{version}.tar.gz" 'Patch0: stale.patch' \
		'Patch1: merged.patch' 'Patch2: named-%{version}.patch' '%if 0%{?rhel}' 'Patch3: good.patch' \
		'%endif' '%description' '%prep' '%setup -q' '%patch -P 0 -p1' '%patch -P 1 -p1' \
		'%patch -P 2 -p1' '%if 0%{?rhel}' '%patch -P 3 -p1' '%endif'
	make_patch stale.patch c.c old new
	make_patch merged.patch b.c bug fixed
	make_patch good.patch a.c 'one\ntwo\nthree' 'one\n2\nthree'
	run -1 --separate-stderr ohpcgen bump foo 2.0 --no-check --json
	same "$(json "[p['file'] + ' ' + p['status'] for p in d['patches']]" <<<"$output")" "\
stale.patch fails
merged.patch already-upstream
named-2.0.patch fails
good.patch applies"
	grep -qx 'Version: 2.0' "$SPEC"
}

@test "a renamed folder and a missing checksum need attention" {
	release Foo-2.0
	spec 'Version: 1.0' "Source0: $URL/foo-%{version}.tar.gz" '%description' '%prep' '%setup -q'
	run -1 ohpcgen bump foo 2.0 --from "$SITE/Foo-2.0.tar.gz" --no-check
	contains "$output" "%prep fails: the sources have no folder 'foo-2.0', but 'Foo-2.0'"
	[[ ! -e $SOURCES/ohpc.checksums ]]
	echo 'SHA512 (foo-2.0.tar.gz) = 00' >"$SOURCES/ohpc.checksums"
	run -1 ohpcgen bump foo 3.0 --no-sources --no-check
	contains "$output" 'ohpc.checksums lacks foo-3.0.tar.gz'
	[[ ! -s $SOURCES/ohpc.checksums ]]
}

@test "dependents are told, and then the gate runs" {
	spec 'Version: 1.0' '%if "%{version}" == "3.0"' 'BuildRequires: no-such-package' '%endif'
	component bar standalone <<<'BuildRequires: foo < 4'
	run -0 ohpcgen bump foo 2.0 --env sample
	contains "$output" 'to rebuild, in order: bar'
	run -1 --separate-stderr ohpcgen bump foo 3.0 --env sample --json
	same "$(json "{c['status'] for c in d['check']['cells']}" <<<"$output")" "{'unresolvable'}"
	run -1 ohpcgen bump foo 4.0 --no-check
	contains "$output" 'bar needs foo < 4, but gets 4.0-1'
	run -1 ohpcgen bump foo 2.0 --offline
	contains "$output" 'the spec is edited, but cannot be checked'
}
