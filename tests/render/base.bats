#!/usr/bin/env bats
# Generated specs under what OpenHPC, OBS and the distros put around a build. With OHPC_CHECKOUT
# set, ohpc-buildroot is OpenHPC's own.
# shellcheck disable=SC2016 # much of the text here is for another shell
# shellcheck source=../lib/specs.bash
source "$BATS_TEST_DIRNAME/../lib/specs.bash"
# shellcheck source=../lib/repos.bash
source "$ROOT/tests/lib/repos.bash"

# library [LINE...]: the package `answer`, with further lines of its `build`.
library() {
	describe answer <<-END
		level: compiler
		build:
		  system: script
		  compile: echo 'int answer(void) { return 42; }' | \$CC -g -shared -fPIC -Wl,-soname,libanswer.so.1 -o libanswer.so.1 -x c -
		  install: install -Dt {{staged}}/lib libanswer.so.1 && ln -s libanswer.so.1 {{staged}}/lib/libanswer.so
		$(printf '  %s\n' "$@")
	END
}

build() {
	on_node opt "ohpcgen build --distro alma9 --compiler gnu14 $*"
}

# sonames --provides|--requires NAME
sonames() {
	rpm -qp "$1" rpms/alma9/*/"$2"-gnu14/*."$(uname -m)".rpm | grep '^libanswer'
}

library_and_program() {
	library
	describe ask <<-'END'
		level: compiler
		uses: answer
		build:
		  system: script
		  compile: echo 'int answer(void); int main(void) { return answer(); }' | $CC -o ask -x c - -L$ANSWER_LIB -lanswer
		  install: install -Dt {{staged}}/bin ask
	END
	on_node opt '"$ROOT/tests/lib/stack/register-system"'
	run -0 build answer ask --install
	same "$(sonames --provides answer)" 'libanswer.so.1()(64bit)(ohpc)'
	same "$(sonames --requires ask)" 'libanswer.so.1()(64bit)(ohpc)'
	run -42 on_node opt 'module load gnu14 ask; ask'
	run -1 on_node opt 'rpm -e answer-gnu14-ohpc'
	contains "$output" 'libanswer.so.1()(64bit)(ohpc) is needed by'
}

@test "a library and its program have only (ohpc) sonames, and install with dependency checks on" {
	OHPC_CHECKOUT='' library_and_program
}

@test "the same holds under OpenHPC's own ohpc-buildroot" {
	[[ -n ${OHPC_CHECKOUT:-} ]] || skip 'OHPC_CHECKOUT is not set'
	library_and_program
	on_node opt 'rpm -V ohpc-buildroot'
}

@test "OBS leaves SUSE's checks out of the build root, under obs-build's config for Leap" {
	library
	local config=/usr/lib/obs-build/configs/sl15.5.conf wanted
	grep '^Support:.*post-build-checks' $config >prjconf
	printf '%s 1-1\n' brp-check-suse post-build-checks rpmlint-Factory | rpmmd repo --compress gz
	zcat repo/repodata/*primary.xml.gz | rpmmd2solv >repo.solv
	for style in plain ohpc; do
		ohpcgen spec answer --style $style >answer.spec
		wanted=$("$ROOT/tests/lib/obs-parse" answer.spec x86_64 '' | grep ^- | paste -s)
		printf 'without\nwith\t%s\n' "$wanted" >roots
		run -0 "$ROOT/tests/lib/obs-expand" --prjconf prjconf --roots roots repo.solv
		contains "${lines[0]}" 'post-build-checks'
		contains "${lines[1]}" brp-check-suse
		[[ ${lines[1]} != *@(post-build-checks|rpmlint)* ]]
	done
}

@test "OBS's debuginfo flag leaves no unpackaged files" {
	library
	# These are the macros that obs-build adds for that flag.
	sed -n '/^%prep %{?!__debug_package/,/^%debug_package/p' /usr/lib/obs-build/build-recipe-spec | grep . >debug.macros
	local debug=(--load "$PWD/debug.macros" -D '_build_create_debug 1')
	build_and_install answer "${debug[@]}"
	same "$(ls rpms)" answer-gnu14-ohpc.rpm

	mkdir -p templates/spec
	grep -v _build_create_debug "$ROOT/templates/spec/base.spec" >templates/spec/base.spec
	run ! build_and_install answer "${debug[@]}"
	contains "$(<build.log)" unpackaged
}

@test "untouched files are shipped byte for byte, and others are stripped" {
	local shipped=opt/ohpc/pub/libs/gnu14/answer/1.0/lib
	local copy="after_install: ar rc {{staged}}/lib/libanswer.a libanswer.so.1; cp -a {{staged}}/lib $PWD/staged"
	library "$copy" 'untouched: true'
	build_and_install answer
	diff -r staged $shipped
	rm -r staged
	library "$copy"
	build_and_install answer
	run -1 cmp staged/libanswer.so.1 $shipped/libanswer.so.1
}

@test "licences are marked as such, and rpmbuild has no warning" {
	mkdir -p tool-1.0/doc
	touch tool-1.0/{COPYING,NEWS,terms.txt,doc/guide}
	tarball tool
	describe tool <<-'END'
		sources: tool-1.0.tar.gz
		docs: [COPYING, NEWS, doc/*, terms.txt]
		license_files: terms.txt
		build: {system: script, install: "mkdir {{staged}}/{bin,share}; touch {{staged}}/{bin/tool,share/data}"}
		subpackages: {name: data, summary: The data, files: share}
	END
	build_and_install tool
	run -1 grep -i '^ *warning\|listed twice' build.log
	same "$(rpm -qLp rpms/tool-ohpc.rpm | sed 's|.*/||' | xargs)" 'COPYING terms.txt'
	same "$(rpm -qdp rpms/tool-ohpc.rpm | sed 's|.*/||' | xargs)" 'NEWS guide'
	same "$(rpm -qlp rpms/*.rpm | grep -v ^/opt/ohpc/pub || true)" ''
}

@test "build knows the distro's folders, and fails a scriptlet whose macro it does not have" {
	local daemon='module: {format: none}
files: "%{_unitdir}/daemon.service"
build: {system: script, install: "install -Dm644 /dev/null {{destdir}}%{_unitdir}/daemon.service"}'
	describe daemon <<<"$daemon"
	run -0 build daemon --nodeps
	contains "$(rpm -qlp rpms/alma9/*/daemon/*."$(uname -m)".rpm)" /usr/lib/systemd/system/daemon.service

	[[ $(rpm --eval '%{defined systemd_post}') == 0 ]] || skip 'this machine defines %systemd_post'
	describe daemon <<<"$daemon"$'\nscriptlets: {post: "%systemd_post daemon.service"}'
	run -1 build daemon --nodeps
	contains "$output" 'holds %systemd_post as text'
}

@test "rpmlint finds no error in any spec of the catalogue" {
	ohpcgen spec -o out >/dev/null
	run -0 rpmlint out/*/*.spec
	contains "$output" "$(find out -name '*.spec' | wc -l) specfiles checked; 0 errors"
}
