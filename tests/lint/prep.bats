#!/usr/bin/env bats
# %prep, tried on the sources. rpmbuild says what the right answer is.
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/sources.bash
source "$BATS_TEST_DIRNAME/../lib/sources.bash"

# tool LINE...: a spec with these lines from line 10 on, its tarball and two patches.
tool() {
	mkdir -p specs/tool
	echo 'matrix: {distros: alma9, arches: x86_64}' >ohpcgen.yaml
	release tool-1.0 'src/main.c=one\ntwo\nthree\n' README=text docs/guide.txt=text 'CMakeLists.txt=#'
	cp "$SITE/tool-1.0.tar.gz" specs/tool/
	printf '%s\n' '--- a/src/main.c' '+++ b/src/main.c' '@@ -1,3 +1,3 @@' ' one' -two +2 ' three' >specs/tool/good.patch
	printf '%s\n' '--- a/src/main.c' '+++ b/src/main.c' '@@ -1,3 +1,3 @@' ' uno' -2 +II ' three' >specs/tool/fuzzy.patch
	printf '%s\n' 'Name: tool' 'Version: 1.0' 'Release: 1' 'Summary: A sample' 'License: MIT' \
		"Source0: ${FROM:-}tool-1.0.tar.gz" 'Patch0: good.patch' 'Patch1: fuzzy.patch' %description "$@" >specs/tool/tool.spec
}

mismatches() {
	ohpcgen lint --json --rule sources-mismatch "$@" | jq -r '.findings[] | "\(.line) \(.severity)"'
}

rpmbuild_tool() {
	rpmbuild "$1" --nodeps -D '_buildshell /bin/bash' -D "_topdir $PWD/top" -D "_sourcedir $PWD/specs/tool" specs/tool/tool.spec
}

# fails LINE PREP-LINE...
fails() {
	tool %prep "${@:2}"
	same "$(mismatches)" "$1 error"
	run -1 rpmbuild_tool -bp
}

passes() {
	tool %prep "$@"
	same "$(mismatches)" ''
	rpmbuild_tool -bp
}

@test "the folder that %setup enters" {
	passes '%setup -q'
	passes '%setup -q -c -n other' 'cd tool-1.0/src'
	fails 11 '%setup -q -n Tool-1.0'
	contains "$(ohpcgen lint)" "enters the folder 'Tool-1.0', but the sources have 'tool-1.0' there"
	fails 12 '%setup -q' 'cd source'
}

@test "patches, in order, at their strip level and fuzz" {
	passes '%setup -q' '%patch -P 0 -p1' '%patch -P 1 -p1 -F 2'
	passes '%setup -q' '%patch -P 0 -p2 -d src' '%patch -P 0 -p1 -R'
	passes '%setup -q' 'patch -p1 <%{PATCH0}'
	fails 7 '%setup -q' '%patch -P 0 -p0'
	fails 8 '%setup -q' '%patch -P 0 -p1' '%patch -P 1 -p1'
	fails 8 '%autosetup -p1'
	contains "$(ohpcgen lint)" 'fuzzy.patch does not apply: patching file src/main.c: Hunk #1 FAILED'
}

@test "it follows files that are moved, copied and removed" {
	passes '%setup -q' 'mv src source' 'cd source'
	passes '%setup -q' 'rm -f src || :' 'cp %{PATCH0} src' 'pushd src' 'rm good.patch' popd
	fails 13 '%setup -q' 'mv src source' 'cd src'
	fails 8 '%setup -q' 'cp README README.old' '%patch -P 1 -p1'
	fails 12 '%setup -q' 'sed -i s/a/b/ Makefile'
	fails 8 '%autosetup -p1 -S git'
}

@test "an error page under a tarball's name" {
	tool %prep '%setup -q'
	echo '<html>404</html>' >specs/tool/tool-1.0.tar.gz
	same "$(mismatches)" '6 error'
}

@test "what cannot be followed, or may fail, is no certain failure" {
	passes '%setup -q' 'ln -s src source' 'cd source'
	contains "$(ohpcgen lint 2>&1)" '%prep was tried only in part for 1 cell of tool'
	passes '%setup -q' 'cd none || :' '%patch -P 0 -p1'
	contains "$(ohpcgen lint 2>&1)" '%prep was tried only in part for 1 cell of tool'
	passes '%setup -q' 'test -d none && cd none' :
	passes '%setup -q' 'patch -p1 --dry-run <%{PATCH0}' 'patch -p1 <%{PATCH0}'
	passes '%setup -q' 'patch -p1 <%{PATCH1} || :'
	tool %prep '%setup -q' 'sed -i s/one/uno/\;s/two/2/ src/main.c' '%patch -P 1 -p1'
	same "$(mismatches)" '8 warning'
}

@test "the build system, and the files of %doc and %license" {
	tool %prep '%setup -q' %build 'export A=1' %configure
	same "$(mismatches)" '14 error'
	run -1 rpmbuild_tool -bc
	tool %prep '%setup -q' %build 'autoreconf -i' %configure
	same "$(mismatches)" '13 error'
	tool %prep '%setup -q' %build 'mkdir build && cd build' 'cmake ../src'
	same "$(mismatches)" '14 error'
	tool %prep '%setup -q' %build 'make --version' './autogen.sh || :'
	same "$(mismatches)" ''
	tool %prep '%setup -q' %build 'cmake .' 'echo >NOTES' %files '%doc README docs/*.txt NOTES NEWS' '%license COPYING'
	same "$(mismatches)" $'16 warning\n17 warning'
	contains "$(ohpcgen lint)" 'the sources have no NEWS'
}

@test "sources that are not at hand are noted, and --sources fetches them" {
	FROM=$URL/ tool %prep '%setup -q -n other'
	rm specs/tool/*.tar.gz
	run -0 ohpcgen lint --rule sources-mismatch
	contains "$output" '%prep was not tried for 1 cell of tool'
	same "$(mismatches --sources)" '11 error'
	same "$(mismatches --offline)" '11 error'
}

@test "a description's folder and patches are tried too" {
	tool
	rm specs/tool/tool.spec
	printf '%s\n' 'name: tool' 'version: "1.0"' 'summary: A sample' 'license: MIT' 'sources: [{file: tool-1.0.tar.gz}]' \
		'patches:' '  - good.patch' '  - fuzzy.patch' 'build: {system: cmake}' 'url: https://example.org' \
		'group: libs' 'level: standalone' >specs/tool/tool.yaml
	same "$(mismatches)" '8 error'
}

@test "a link in the archive leads no step out of the scratch folder" {
	tool %prep '%setup -q' 'cd out' 'rm -rf kept'
	mkdir -p outside/kept links/tool-1.0
	ln -s "$PWD/outside" links/tool-1.0/out
	tar -C links -czf specs/tool/tool-1.0.tar.gz tool-1.0
	run -0 ohpcgen lint --rule sources-mismatch
	contains "$output" '%prep of tool was not tried'
	[[ -d outside/kept ]]
}
