#!/usr/bin/env bats
# bats file_tags=slow
# `build --clean`, with the real obs-build, in roots of a sample distro.
# shellcheck source=../lib/build.bash
source "$BATS_TEST_DIRNAME/../lib/build.bash"
# shellcheck source=../lib/obs.bash
source "$BATS_TEST_DIRNAME/../lib/obs.bash"
# shellcheck source=../lib/obs-sample.bash
source "$BATS_TEST_DIRNAME/../lib/obs-sample.bash"

setup_file() {
	((EUID == 0)) || skip 'obs-build needs root'
	export DISTRO=$BATS_FILE_TMPDIR/distro
	"$ROOT/tests/lib/make-sample-distro" "$DISTRO"
}

teardown() {
	[[ -z ${server_pid-} ]] || kill "$server_pid"
	obs_stop
}

clean() {
	ohpcgen build --clean --repo "${REPO:-$DISTRO}" --distro "${ON:-alma9}" --compiler gnu14 "$@"
}

@test "an undeclared tool fails the build or the test that uses it, and passes once declared" {
	COMPILE='echo on | rev' tool foo 'tests: foo; echo | rev'
	run -1 clean
	same "$(statuses)" 'foo failed'
	contains "$output" 'rev: command not found'

	COMPILE='echo on | rev' tool foo 'tests: foo; echo | rev' 'build_requires: rev'
	run -1 clean
	same "$(statuses)" 'foo test-failed'
	contains "$output" 'rev: command not found'
	run -0 clean --shell <<<'ls /opt/ohpc/pub/*/foo/1.0/bin'
	contains "$output" 'the root of the tests'
	same "${lines[-1]}" foo

	COMPILE='echo on | rev' tool foo 'tests: foo; echo | rev' 'build_requires: rev' 'requires: rev'
	run -0 clean
	contains "$output" 'installed, 1 of 1 tests passed'
	same "$(find "$TMPDIR" -name 'ohpcgen.tree.*')" ''
}

# library NAME LINE...: a C library whose function returns $VALUE. Its links are in $LINK.
# shellcheck disable=SC2016 # the spec's shell expands them
library() {
	describe "$1" <<-E
		level: compiler
		$(printf '%s\n' "${@:2}")
		build:
		  system: script
		  compile: |
		    echo 'int base(), middle(), XML_ErrorString(); int $1() { return $VALUE; }' >a.c
		    \$CC -shared -fPIC -Wl,-soname,lib$1.so -o lib$1.so a.c $LINK
		  install: install -D -t {{staged}}/lib lib$1.so
	E
}

# shellcheck disable=SC2016
@test "--deps compiles a chain of three in roots with gcc, and a second run builds nothing" {
	VALUE='40 + !!XML_ErrorString(0)' LINK=-lexpat library base 'build_requires: libexpat-devel'
	VALUE='base() + 1' LINK='-L$BASE_LIB -lbase' library middle 'uses: base'
	VALUE='middle() + 1' LINK='-L$MIDDLE_LIB -lmiddle' library app 'uses: middle' 'tests:' \
		"  - echo 'int app(); int main() { return app() != 42; }' >a.c; \$CC a.c -L\$APP_LIB -lapp; ./a.out"
	tool unused
	run -0 clean app --deps --parallel 2
	same "$(rebuilt)" 'base middle app'
	contains "$output" '1 of 1 tests passed'
	# Only the RPM of base says that it needs libexpat.
	roots=$(jq -r '.cells[2].root[]' rpms/report.json)
	contains "$roots" libexpat-1-1
	lacks "$roots" libexpat-devel

	logs=$(cat "$OUT"/*/build.log)
	run -0 clean app --deps
	same "$(rebuilt)" ''
	contains "$output" 'installed, 1 of 1 tests passed'
	same "$(cat "$OUT"/*/build.log)" "$logs"
}

@test "a root has what earlier runs built and what repositories hold, or the cell is unresolvable" {
	hand_written base true
	hand_written app 'test -e /opt/base' 'BuildRequires: base'
	run -1 clean app
	same "$(statuses)" 'app unresolvable'
	contains "$output" 'needs base'
	run -0 clean base --no-tests
	run -0 clean app --no-tests
	contains "$output" 'app builds against the base of an earlier run'

	mv "$OUT/base" published
	run -0 clean app --deps --repo published --no-tests
	same "$(statuses)" 'app ok'
}

@test "a package that is in its own root comes to rest" {
	hand_written foo true
	clean --no-tests
	hand_written foo 'test -e /opt/foo' 'BuildRequires: foo'
	clean --no-tests
	run -0 clean --no-tests
	same "$(rebuilt)" ''
}

@test "filesystem is unpacked first, as its links must be there before any library" {
	hand_written filesystem true 'Requires: rev'
	hand_written grep true 'Requires: filesystem'
	rpmbuild -bb --quiet -D "_topdir $PWD/top" specs/{filesystem,grep}/*.spec
	hand_written foo true
	run -0 clean foo --repo top/RPMS --no-tests
	same "$(grep -m1 -o 'preinstalling [a-z]*' "$OUT/foo/build.log")" 'preinstalling filesystem'
}

@test "--work keeps the build beside the root of the tests, whose shell knows the terminal" {
	hand_written base true
	clean -o 'my rpms' --no-tests
	hand_written foo 'touch object' 'Requires: base'
	run -0 clean foo -o 'my rpms' --work work
	contains "$output" 'foo is installed with the base of an earlier run'
	tree=work/alma9/$ARCH/foo/obs-build
	[[ -e $tree/root/home/abuild/rpmbuild/BUILD/object && -e $tree/test-root/opt/base ]]
	# A stand-in, since Debian's obs-build unsets it.
	write_files bin $'obs-build=#!/bin/sh\nprintenv TERM'
	chmod +x bin/obs-build
	PATH=$PWD/bin:$PATH TERM=vt220 run -0 clean foo -o 'my rpms' --shell
	same "${lines[-1]}" vt220
}

@test "RPMs that need what nothing has, or whose scriptlet fails, do not install" {
	hand_written lonely true 'Requires: no-such-package'
	FILES=$'/opt/broken\n%pre\nexit 1' hand_written broken true
	FILES=$'/opt/late\n%post\nrev' hand_written late true 'Epoch: 2'
	run -1 clean --parallel 2
	same "$(statuses)" $'broken install-failed\nlate install-failed\nlonely install-failed'
	contains "$output" 'rev: not found'
	contains "$output" 'needs no-such-package'
	contains "$output" 'scriptlet failed'
	same "$(jq -r .status "$OUT/lonely/built.json")" install-failed
	run -2 clean broken --resume files
	contains "$output" 'no phase to resume'
}

@test "each distro's cell takes its own branches and checks, with no network and not as root" {
	# shellcheck disable=SC2016
	hand_written forbidden 'echo "seen: %{?rhel}/%{?suse_version} $(id -un) $(ls /sys/class/net) $SECRET."'
	SECRET=ours ON=alma9,leap15.6 run -1 clean --no-tests --parallel 2
	same "$(jq -r '.cells[] | .distro + " " + .status' rpms/report.json | sort)" $'alma9 ok\nleap15.6 failed'
	contains "$output" 'ERROR: a forbidden file'
	grep -q 'seen: 9/ abuild lo \.$' "$OUT/forbidden/build.log"
	grep -q 'seen: /1500 ' "rpms/leap15.6/$ARCH/forbidden/build.log"
}

@test "a mistake in %files is resumed from, in a root that has been brought up to date" {
	FILES=/opt/missing hand_written foo 'echo compiling'
	run -1 clean
	contains "$output" 'error: File not found'
	run -2 ohpcgen build --distro alma9 --resume files
	contains "$output" 'foo was built with --clean'
	hand_written foo false 'BuildRequires: rev'
	run -0 clean --resume install
	contains "$output" installed
	lacks "$(rpm -qp --requires "$OUT"/foo/*.rpm)" ShortCircuited
}

@test "a root's RPMs are downloaded once, and only as their metadata describes them" {
	cp "$DISTRO"/{hostroot,system-release,rev}.rpm "$SITE"
	createrepo_c --quiet "$SITE"
	serve
	hand_written foo true 'BuildRequires: rev'
	echo >>"$SITE/rev.rpm"
	REPO=$URL run -1 clean
	same "$(statuses)" 'foo source-failed'
	contains "$output" rev.rpm
	cp "$DISTRO/rev.rpm" "$SITE"
	REPO=$URL run -0 clean --no-tests
	same "$(requests | grep -c hostroot.rpm)" 1

	REPO=$URL run -0 clean --no-tests --force --offline
	truncate -s 1000 "$XDG_CACHE_HOME"/ohpcgen/rpms/*.rpm
	REPO=$URL run -1 clean --force --offline
	contains "$output" 'is not in the cache'
}

@test "ending a build leaves no process, mount or tree" {
	hand_written foo "(exec -a stray-$$ sleep 600) & echo begun; sleep 600"
	"$OHPCGEN" build --clean --repo "$DISTRO" --distro alma9 3>&- &
	pid=$!
	until grep -qs '] begun' "$OUT/foo/build.log"; do kill -0 "$pid" && sleep 0.05 || false; done
	lacks "$(</proc/mounts)" "$TMPDIR"
	kill "$pid"
	wait "$pid" || ended=$?
	same "$ended" 143
	same "$(find "$TMPDIR" -name 'ohpcgen.tree.*')" ''
	run -1 pgrep -f "^stray-$$"
}

@test "the root is the one that OBS's worker installs for the same cell" {
	OBS_LAB_WORKER=1 obs_start
	obs_install_services
	sample_base
	sample_workspace home:clean
	ohpcgen push --create-project
	ohpcgen status --watch --timeout 900
	run -0 ohpcgen build --clean solver --mpi mpich --deps --no-tests
	same "$(rebuilt)" 'tool library solver'
	installed_by() {
		sed -nE 's/^\[ *[0-9]+s\] (\[[0-9/]+\] )?(installing|cumulate) (.*)-[^-]+$/\3/p' | sort
	}
	ours=$(installed_by <"$OUT/solver-gnu14-mpich/build.log")
	contains "$ours" library-gnu14-ohpc-1.0
	same "$ours" "$(ohpcgen log solver --mpi mpich | installed_by)"
}

@test "what --clean cannot do is refused" {
	tool foo
	run -2 ohpcgen build --clean --env sample
	contains "$output" 'holds no RPMs'
	run -2 clean --install
	contains "$output" 'roots of its own'
	chmod -R a+rX "$BATS_RUN_TMPDIR"
	run -2 setpriv --reuid 65534 "$OHPCGEN" build --clean
	contains "$output" 'needs root'
}
