#!/usr/bin/env bats
# Packages under /usr, compiler families, and the tags that came with them.
# shellcheck source=../lib/build.bash
source "$BATS_TEST_DIRNAME/../lib/build.bash"

# shellcheck disable=SC2016 # cmake expands them
daemon() {
	release guard-1.0 'a.c=int answer(void) { return 0; }' 'd.c=int answer(void); int main(void) { return answer(); }' \
		'guard.h=int answer(void);' 'guard.conf=level=1' 'guard.service=[Service]' 'guard.8=.TH GUARD 8' \
		'CMakeLists.txt=cmake_minimum_required(VERSION 3.10)\nproject(guard C)\ninclude(GNUInstallDirs)
add_library(guard SHARED a.c)\nset_target_properties(guard PROPERTIES SOVERSION 1)
add_executable(guardd d.c)\ntarget_link_libraries(guardd guard)\ninstall(TARGETS guard guardd)
install(FILES guard.h TYPE INCLUDE)\ninstall(FILES guard.8 DESTINATION ${CMAKE_INSTALL_MANDIR}/man8)
install(FILES guard.conf DESTINATION ${CMAKE_INSTALL_FULL_SYSCONFDIR}/guard)
install(FILES README DESTINATION "share/guard/with blank")'
	describe guard <<-E
		layout: system
		sources: $URL/guard-1.0.tar.gz
		build: {system: cmake, after_install: 'install -D -m 644 -t {{destdir}}{{unitdir}} guard.service'}
		services: guard.service
		users: {name: guard, description: "It's 100% \$HOME"}
		folders: [{path: /var/lib/guard, mode: 0700, owner: guard}]
		devel: true
	E
}

# This machine has no systemd-rpm-macros, so these stand in.
build_daemon() {
	local macro defines=()
	for macro in systemd_{post,preun,postun_with_restart} service_{add_pre,add_post,del_preun,del_postun}; do
		defines+=(--define "$macro() : $macro %1")
	done
	ohpcgen build --nodeps "${defines[@]}" "$@"
}

@test "a daemon gets the distro's folders, its unit, user and config, and a devel package" {
	daemon
	run -0 build_daemon --distro alma9
	lacks "$output" warning\ in
	main=$OUT/guard/guard-ohpc-1.0-1.el9.$ARCH.rpm lib=$(rpm --eval '%{_libdir}')
	same "$(rpm -qp --qf '[%{FILENAMES} %{FILEFLAGS:fflags} %{FILEUSERNAME}\n]' "$main" | sed 's/[.]gz//; s/  / /')" \
		"$(LC_ALL=C sort <<-E
			/etc/guard root
			/etc/guard/guard.conf cn root
			/usr/bin/guardd root
			/usr/lib/systemd/system/guard.service root
			$lib/libguard.so.1 root
			/usr/share/guard root
			/usr/share/guard/with blank root
			/usr/share/guard/with blank/README root
			/usr/share/man/man8/guard.8 d root
			/var/lib/guard guard
		E
		)"
	same "$(rpm -qlp "$OUT"/guard/guard-devel-ohpc-*)" "/usr/include/guard.h"$'\n'"$lib/libguard.so"
	lacks "$(rpm -qp --requires "$main" | grep -vF 'config(guard-ohpc)')" ohpc
	scripts=$(rpm -qp --scripts "$main")
	contains "$scripts" ': systemd_postun_with_restart guard.service'
	useradd=$(grep useradd <<<"$scripts")
	same "$(bash -c "getent() { false; }; useradd() { echo \"\$9\"; }; $useradd")" "It's 100% \$HOME"

	run -0 build_daemon --distro leap15.6
	contains "$(rpm -qp --scripts rpms/leap15.6/*/guard/guard-ohpc-*)" ': service_add_pre guard.service'
}

@test "another package can use the devel package" {
	daemon
	tool app 'uses: [guard, {package: guard, subpackage: devel, for: build}]'
	run -0 ohpcgen query app --distro alma9 --arch x86_64
	contains "$output" 'BuildRequires: guard-devel-ohpc'
	lacks "$output" ' Requires: guard-devel-ohpc'
}

@test "a file that is dropped into a folder of the distro's does not claim that folder" {
	describe drop <<-E
		layout: system
		build:
		  system: script
		  install: for dir in sudoers.d systemd/system security/limits.d; do install -D /dev/null {{destdir}}/etc/\$dir/drop; done
	E
	run -0 build_daemon --distro alma9
	same "$(rpm -qlp "$OUT/drop/drop-ohpc-1.0-1.el9.$ARCH.rpm" | xargs)" \
		'/etc/security/limits.d/drop /etc/sudoers.d/drop /etc/systemd/system/drop'
}

@test "a system package passes lint on every distro" {
	daemon
	run -0 ohpcgen lint
	lacks "$(grep -v checksum <<<"$output")" warning:
}

@test "keys of one layout are refused in the other, and by templates that do not know them" {
	tool foo 'services: foo.service'
	run -2 ohpcgen spec foo
	contains "$output" "'services' goes with 'layout: system'"
	tool foo 'layout: system' 'level: mpi' 'module: {family: x}'
	run -2 ohpcgen spec foo
	contains "$output" "is of level 'standalone'"
	contains "$output" "'module' is for packages of the stack"
	tool foo 'epoch: 1'
	write_files templates "spec/tags.spec=$(grep -v epoch "$ROOT/templates/spec/tags.spec")"
	run -2 ohpcgen spec foo
	contains "$output" "templates/spec/tags.spec does not know 'epoch'"
}

@test "epoch, changelog, scriptlets' needs and a subpackage's own keys reach the RPMs" {
	tool foo 'epoch: 2' 'requires_post: sed' 'scriptlets: {posttrans: echo last}' \
		'subpackages: {name: tools, summary: Tools, files: bin/foo, noarch: true, scriptlets: {post: echo sub}, requires_post: grep}' \
		'changelog: [{date: 2024-01-05, author: Sample <a@example.org>, changes: First}, {date: 2025-03-01, author: Sample, version: 1.0-1, changes: ["100% %{name}", "* star"]}]'
	tool user 'uses: foo = 1.0'
	run -0 on_host "$OHPCGEN" build --nodeps --install
	same "$(on_host rpm -q --qf '%{EVR} %{POSTTRANS}\n' foo-ohpc)" '2:1.0-1 echo last'
	same "$(on_host rpm -q --qf '%{ARCH} %{POSTIN}\n' foo-tools-ohpc)" 'noarch echo sub'
	contains "$(on_host rpm -q --requires foo-tools-ohpc)" $'foo-ohpc = 2:1.0-1\ngrep'
	contains "$(on_host rpm -q --requires user-ohpc)" 'foo-ohpc = 2:1.0'
	same "$(on_host rpm -q --changelog foo-ohpc)" '* Sat Mar 01 2025 Sample - 1.0-1
- 100% %{name}
- * star

* Fri Jan 05 2024 Sample <a@example.org>
- First'
	tool foo 'changelog: {date: 2025-02-30, author: Sample, changes: x}'
	run -2 ohpcgen spec foo
	contains "$output" "'2025-02-30' is no day"
}

# shellcheck disable=SC2016 # the build's shell expands it
@test "a compiler family is a description, and tests have the placeholders of their cell" {
	describe sitecc <<-E
		supplies_compiler: gnu14
		version: 14.9
		build: {system: external}
		external: {root: /usr, links: bin/gcc, must_exist: bin/gcc}
	E
	COMPILE='type -P gcc | grep compiler/sitecc/14.9/bin/gcc' tool app 'level: compiler' \
		'tests: test "{{prefix}} {{compiler}} {{arch}}" = "$APP_DIR gnu14 $(uname -m)"'
	run -0 build app --deps --install
	same "$(installed | xargs)" 'app-gnu14-ohpc gnu14-compilers-ohpc'
	contains "$output" '1 of 1 tests passed'
	tool app 'tests: ls {{staged}}'
	run -2 ohpcgen spec app
	contains "$output" "'{{staged}}' has no value here"
}
