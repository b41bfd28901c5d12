#!/usr/bin/env bats
# shellcheck source=../lib/build.bash
source "$BATS_TEST_DIRNAME/../lib/build.bash"

# shellcheck disable=SC2016 # make expands them
@test "a chain is built in order from source, installed, and tested through its modules" {
	release base-1.0 'base.c=int answer(void) { return 41; }' \
		'Makefile=all:\n\t$(CC) -shared -fPIC -o libbase.so base.c
install:\n\tinstall -D libbase.so $(DESTDIR)$(PREFIX)/lib/libbase.so'
	release app-1.0 'app.c=int answer(void);\nint main(void) { return answer(); }' \
		'Makefile=all:\n\tmpicc -o app app.c -L$(BASE_LIB) -lbase
install:\n\tinstall -D app $(DESTDIR)$(PREFIX)/bin/app'
	write_files specs/base 'fix.patch=--- a/base.c\n+++ b/base.c\n@@ -1 +1 @@
-int answer(void) { return 41; }\n+int answer(void) { return 42; }'
	describe base <<-E
		level: compiler
		sources: {url: $URL/base-1.0.tar.gz, sha256: $(sum base-1.0.tar.gz)}
		patches: fix.patch
		build: {system: make}
	E
	describe app <<-E
		level: mpi
		sources: {url: $URL/app-1.0.tar.gz, sha256: $(sum app-1.0.tar.gz)}
		uses: base
		build: {system: make}
		tests:
		  - {name: answers, run: 'app || test \$? = 42'}
		  - {if: suse, then: 'false'}
	E
	run -0 --separate-stderr build --install --json
	same "$(jq -c '.cells[] | [.name, .version, .status, .installed, [.tests[].name]]' <<<"$output")" \
		'["base-gnu14-ohpc","1.0-1","ok",true,[]]
["app-gnu14-openmpi5-ohpc","1.0-1","ok",true,["answers"]]'
	same "$(jq -c '[.host.distro, .host.arch, .versions.rpm]' <<<"$output")" \
		"[\"alma9\",\"$ARCH\",\"$(rpm --version | cut -d' ' -f3)\"]"
	same "$(<rpms/report.json)" "$output"
	same "$(ls "$OUT/base-gnu14")" "base-gnu14-ohpc-1.0-1.$ARCH.rpm"$'\nbase.spec\nbuild.log\nbuilt.json'
	grep -q 'mpicc -o app' "$OUT/app-gnu14-openmpi5/build.log"
	grep -q '^# test: answers' "$OUT/app-gnu14-openmpi5/build.log"
}

@test "nothing is installed without the flag, and what is there already will do" {
	tool base 'tests: base'
	COMPILE=base tool app 'uses: base'
	run -1 build
	same "$(statuses)" $'base ok\napp needs-install'
	contains "$output" 'it needs base installed, which only --install does'
	contains "$output" 'tests not run'
	same "$(installed)" ''

	run -0 build base --install-with 'rpm -U --nodeps'
	run -0 build
	contains "$output" 'app builds against the base that was installed before'
	same "$(installed)" base-ohpc
}

@test "a failure stops only what needs it, and is told in every format" {
	tool base
	COMPILE=base tool app 'uses: base'
	tool apart
	build base
	COMPILE='printf "<odd> & \033]31mred\n"; false' tool base
	run -1 build --install
	same "$(statuses)" $'apart ok\nbase failed\napp dependency-failed'
	contains "$output" "log: $OUT/base/build.log"
	contains "$output" '<odd> & \x1b]31mred'
	contains "$output" '(Sample <Alma>'
	same "$(jq -c '.cells[1].rpms' rpms/report.json)" '[]'

	python3 - <<-'E'
		import xml.etree.ElementTree as tree
		report = tree.parse("rpms/report.xml")
		assert len(report.findall(".//testcase")) == 3
		assert "<odd> &" in report.find(".//failure").text
		assert "Sample <Alma>" in report.getroot().get("name")
	E
	contains "$(<rpms/report.md)" "alma9/$ARCH/apart  ok"
	run -0 --separate-stderr build apart --format junit
	same "$output" "$(<rpms/report.xml)"
}

@test "a test that fails or hangs fails its cell" {
	tool foo 'tests: [{name: runs, run: foo}, {name: wrong, run: foo | grep bar}]'
	run -1 build --install
	same "$(jq -c '.cells[0] | [.status, .tests[].status]' rpms/report.json)" \
		'["test-failed","ok","failed"]'
	contains "$output" "test 'wrong' failed with status 1"
	tool foo 'tests: sleep 600'
	run -1 build --install --test-timeout 1
	same "$(jq -r '.cells[0].tests[0].status' rpms/report.json)" timed-out
	run -0 build --install --no-tests
}

@test "a test does not pass on a module that was never loaded" {
	tool foo 'tests: "true"'
	run -1 on_host bash -c 'module() { :; }; export -f module; "$@"' _ "$OHPCGEN" build --nodeps --install
	contains "$output" 'foo/1.0 was not loaded'
}

@test "a module that will not work is found without installing it" {
	tool foo
	echo '  after_install: ln -s missing {{staged}}/bin/link' >line
	sed -i '/^  install:/r line' specs/foo.yaml
	run -1 build
	same "$(statuses)" 'foo verify-failed'
	contains "$output" bin/link
	run -0 build --ignore dangling-link
	run -2 build --ignore dangling-links
	contains "$output" "did you mean 'dangling-link'"
}

@test "a package that does not install is named, and the others are installed" {
	tool bad 'scriptlets: {pre: exit 1}'
	tool app 'uses: bad'
	tool apart
	run -1 build --install
	same "$(statuses)" $'apart ok\nbad install-failed\napp dependency-failed'
	same "$(installed)" apart-ohpc
}

@test "an error that later output buries is still shown" {
	COMPILE='echo "a.c:3:1: error: the cause"; seq 99; false' tool foo
	run -1 build
	contains "$output" $'a.c:3:1: error: the cause\n    ...\n'
}

@test "rpmbuild checks the build dependencies unless told not to" {
	tool foo 'build_requires: no-such-devel'
	run -1 on_host "$OHPCGEN" build
	contains "$output" 'no-such-devel is needed by'
	contains "$output" 'fix: install those, or give --clean to build in a root that has them, or --nodeps'
}

@test "cells that fail in the same words share one message" {
	tool foo 'level: compiler' "sources: $URL/gone-1.0.tar.gz"
	run -1 build --compiler gnu13
	contains "$output" 'error: foo-gnu14, foo-gnu13: cannot fetch'
}

@test "a source with the wrong checksum, or a missing patch, is never built" {
	release foo-1.0
	tool foo "sources: {url: $URL/foo-1.0.tar.gz, sha256: $(sum /dev/null)}"
	tool bar "sources: $URL/foo-1.0.tar.gz" 'patches: lost.patch'
	run -1 build
	same "$(statuses)" $'bar source-failed\nfoo source-failed'
	contains "$output" "received $(sum foo-1.0.tar.gz)"
	contains "$output" lost.patch
	same "$(find rpms -name '*.rpm')" ''
}

@test "a source RPM rebuilds as its own cell with no further options" {
	release foo-1.0
	tool foo 'level: mpi' "sources: $URL/foo-1.0.tar.gz" 'switches: {cuda: false}' \
		'build_requires: {if: with(cuda), then: cuda-devel}'
	run -0 ohpcgen build --srpm --distro alma9,leap15.5 --arch aarch64 --compiler gnu13 \
		--mpi mpich --with cuda
	srpm=rpms/alma9/aarch64/foo-gnu13-mpich/foo-gnu13-mpich-ohpc-1.0-1.el9.src.rpm
	same "$(find rpms -name '*.rpm' | wc -l)" 2
	rpm2cpio "$srpm" | cpio -i --quiet
	cmp foo-1.0.tar.gz "$SITE/foo-1.0.tar.gz"
	same "$(rpmspec -q --srpm --qf '%{NAME}' foo.spec)" foo-gnu13-mpich-ohpc
	rpmspec -q --buildrequires foo.spec | grep -x cuda-devel
}

@test "it builds for this machine alone, and says when that is not the cell's distro" {
	COMPILE='echo "macros: %{?rhel}/%{?suse_version}"' tool foo
	echo -e 'ID=other\nVERSION_ID=1\nPRETTY_NAME="Other 1"' >other
	OHPCGEN_OS_RELEASE=other run -2 ohpcgen build
	contains "$output" "Other 1 is none of the workspace's distros"
	run -2 build --distro el9
	contains "$output" 'choose alma9 or rocky9'
	run -2 build --arch "$([[ $ARCH == x86_64 ]] && echo aarch64 || echo x86_64)"
	contains "$output" "this machine is $ARCH"
	run -2 build --srpm --install
	run -2 build --install-with no-such-installer
	[[ ! -e rpms ]]

	echo '%rhel 9' >"$HOME/.rpmmacros"
	OHPCGEN_OS_RELEASE=../os-release run -0 ohpcgen build --nodeps --distro leap15.5
	contains "$output" 'this machine runs Sample <Alma>, not leap15.5'
	grep -qx 'macros: /1500' "rpms/leap15.5/$ARCH/foo/build.log"
}

@test "build trees go unless --work keeps them, and the output may be anywhere" {
	COMPILE='touch %{_builddir}/made' tool foo
	mkdir tmp
	TMPDIR=$PWD/tmp run -0 build -o 'my 100% rpms' --install
	same "$(ls tmp)" ''
	run -0 build --work kept
	[[ -e kept/alma9/$ARCH/foo/rpmbuild/BUILD/made ]]
	run -2 build --work 'a b'
	contains "$output" 'rpmbuild cannot work in'
}

@test "a hand-written spec is built with the files beside it" {
	write_files . 'ohpcgen.yaml=format: 1' 'specs/foo/data.txt=text'
	cat >specs/foo/foo.spec <<-'E'
		Name: foo
		Version: 2
		Release: 1
		Summary: A sample
		License: MIT
		Source0: data.txt
		%description
		%install
		install -D -m 644 %{SOURCE0} %{buildroot}/opt/foo/data.txt
		%files
		/opt/foo
	E
	run -0 build specs/foo/foo.spec --install
	same "$(<../opt/foo/data.txt)" text
}

@test "ending a build leaves no process and no build tree" {
	COMPILE="echo \$\$ >$PWD/pid; sleep 600" tool foo
	mkdir tmp
	TMPDIR=$PWD/tmp "$OHPCGEN" build --distro alma9 --nodeps 3>&- &
	pid=$!
	until [[ -s pid ]]; do kill -0 "$pid" && sleep 0.05 || false; done
	kill "$pid"
	wait "$pid" || ended=$?
	same "$ended" 143
	same "$(ls tmp)" ''
	for _ in {1..200}; do
		[[ $(ps -o stat= -p "$(<pid)") == [^Z]* ]] || return 0
		sleep 0.05
	done
	false
}

@test "a Makefile that ignores DESTDIR is not ok, though its files are on this machine" {
	# shellcheck disable=SC2016 # make expands it
	release stray-1.0 'stray=#!/bin/sh' 'Makefile=all:\ninstall:\n\tinstall -D -t $(PREFIX)/bin stray'
	describe stray <<-E
		sources: {url: '$URL/stray-1.0.tar.gz', sha256: $(sum stray-1.0.tar.gz)}
		build: {system: make}
	E
	describe settings <<<$'build: {system: bundle}\nmodule: {env: COLOUR=green}'
	run -1 build --install
	on_host test -x /opt/ohpc/pub/libs/stray/1.0/bin/stray
	same "$(statuses)" $'settings ok\nstray verify-failed'
	contains "$output" '/opt/ohpc/pub/libs/stray/1.0 holds no file'
}
