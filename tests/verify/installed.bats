#!/usr/bin/env bats
# What a user meets beyond the module: folders, interpreters, .pc files, and an upgrade.
# shellcheck disable=SC2016 # much of the text here is for another shell, or for pkg-config
# shellcheck source=../lib/modules.bash
source "$BATS_TEST_DIRNAME/../lib/modules.bash"
# shellcheck source=../lib/repos.bash
source "$ROOT/tests/lib/repos.bash"

teardown() {
	stop_servers
}

# distro [LINE...]: the folder distro, with a shell and these packages; see make-rpmmd.
distro() {
	printf '%s\n' 'bash 5-1; provides /bin/sh; file /usr/bin/bash' \
		'filesystem 3-1; listed /usr/share/fonts' "$@" | rpmmd distro
}

# rpm_installs RPM...: the real rpm's verdict on having all of them.
rpm_installs() {
	rpm --dbpath "$BATS_TEST_TMPDIR/db" --install --test --nodeps "$@"
}

@test "a folder of the base system is named once, with those below it" {
	package tool <<-'EOF'
		put /usr/bin/tool
		put /usr/share/man/man1/tool.1
		put /usr/share/tool/data
		put /etc/profile.d/tool.sh
		put /usr/share/fonts/tool
		%files
		/usr/bin
		/usr/share/man
		/usr/share/tool
		/usr/share/fonts
		/etc/profile.d
	EOF
	expected=$(printf 'warning system-folder %s\n' /etc/profile.d /usr/bin /usr/share/man)
	same "$(findings rpms/tool.rpm)" "$expected"
	run -1 ohpcgen verify --strict rpms/tool.rpm
	contains "$output" 'as well as /usr/share/man/man1,'
	distro
	contains "$(findings --repo distro rpms/tool.rpm)" 'system-folder /usr/share/fonts'
}

@test "a folder that nobody owns" {
	package tool <<-'EOF'
		put /opt/site/tool/bin/tool
		put /usr/share/emacs/lisp/tool.el
		put /usr/bin/tool
		%files
		/opt/site/tool/bin/tool
		/usr/share/emacs/lisp/tool.el
		/usr/bin/tool
	EOF
	same "$(findings rpms/tool.rpm)" 'warning unowned-folder /opt/site/tool'
	distro 'emacs 27-1; listed /usr/share/emacs; listed /usr/share/emacs/lisp' 'tool 0.9-1; listed /opt/site'
	same "$(findings --repo distro rpms/tool.rpm)" 'warning unowned-folder /opt/site'
	package folders <<-'EOF'
		mkdir -p opt/site/tool/bin
	EOF
	same "$(findings --repo distro rpms/{tool,folders}.rpm)" ''
}

@test "without file lists, a folder that a required package may own passes, and it is said" {
	package tool 'Requires: common' <<-'EOF'
		put /opt/tool/data
		%files
		/opt/tool/data
	EOF
	same "$(findings rpms/tool.rpm)" ''
	run -0 ohpcgen verify --strict --env sample --distro alma9 rpms/tool.rpm
	contains "$output" 'has no file lists'
	run -2 ohpcgen verify --env sample rpms/tool.rpm
	contains "$output" 'name the one distro'
}

@test "two RPMs conflict just when rpm says so" {
	package first <<<'put /opt/bin/launch first'
	package closed <<<'put /opt/bin/other; chmod 750 opt/bin'
	package owned <<<$'put /opt/bin/launch first\n%files\n%attr(-,daemon,-) /opt/bin/launch'
	package outdated 'Conflicts: first < 0.5' <<<'put /opt/bin/launch outdated'
	for rival in closed owned outdated; do
		run ! rpm_installs rpms/{first,$rival}.rpm
		contains "$output" 'conflicts between attempted installs'
		contains "$(findings rpms/{first,$rival}.rpm)" 'error file-conflict /opt/bin'
	done
}

@test "a path that a published package has too" {
	package tool 'Obsoletes: old < 2' <<<'put /opt/bin/launch; put /opt/bin/stop'
	package other <<<'put /opt/other'
	local both='file /opt/bin/launch; file /opt/bin/stop; listed /opt/bin'
	distro "rival 1-1; $both" "old 1-1; $both" "foe 1-1; conflicts tool; $both" "other 0.1-1; $both" \
		"moved 1-1; $both" 'moved 2-1' "tool 0.9-1; $both"
	same "$(findings --repo distro rpms/{tool,other}.rpm)" 'warning path-taken /opt/bin/launch'
	run -0 ohpcgen verify --repo distro rpms/{tool,other}.rpm
	contains "$output" "rival in 'distro' has a file at this path too, and at 1 more"
}

@test "interpreters that nothing provides" {
	package tool <<-'EOF'
		script() { put /opt/tool/bin/$1 "#!$2"; chmod +x opt/tool/bin/$1; }
		script sh '/bin/sh -e'
		script bash ' /bin/bash'
		script own /opt/tool/bin/sh
		script found '/usr/bin/env -S A=b Rscript --quiet'
		script searched '/usr/bin/env python'
		script old /usr/bin/python2
		script older /usr/bin/python2
		script local /usr/local/bin/perl
		script built "$RPM_BUILD_DIR/venv/bin/python"
		script dos $'/bin/sh\r'
		script relative perl
		put /opt/tool/not-a-program '#!/usr/bin/none'
		%post -p /usr/bin/tclsh
		puts hello
		%files
		/opt/tool
	EOF
	same "$(findings rpms/tool.rpm)" "$(
		printf 'error interpreter-missing /opt/tool/bin/%s:1\n' built dos relative
		echo 'warning path-elsewhere /opt/tool/bin/local:1'
	)"
	distro 'R-ohpc 4-1; file /opt/ohpc/pub/libs/R/4/bin/Rscript'
	same "$(findings --repo distro rpms/tool.rpm)" "$(
		echo 'error interpreter-missing -'
		printf 'error interpreter-missing /opt/tool/bin/%s:1\n' built dos local older relative searched
	)"
	run -1 ohpcgen verify --repo distro rpms/tool.rpm
	contains "$output" 'it is run by /usr/bin/python2, which no package provides; so it is with 1 more'
	contains "$output" 'needs /usr/bin/tclsh'
}

@test "a macro among a scriptlet's arguments, or in a file trigger" {
	package left <<-'EOF'
		%post
		ln -s "%{install_path}/bin/tool" /usr/bin/tool
		%filetriggerin -- /opt
		touch %{OHPC_ADMIN}/stamp
		%files
	EOF
	same "$(findings rpms/left.rpm)" $'error scriptlet-macro -\nerror scriptlet-macro -'
	package meant <<-'EOF'
		%post
		curl -s -o "$out" -w '%%{http_code}' "$url"
		rpm -q "$1" --qf %%{VERSION}
		echo 'LogFormat "%%{Referer}i"'
		%files
	EOF
	same "$(findings rpms/meant.rpm)" ''
}

@test "a .pc file that leads elsewhere" {
	package calc <<-'EOF'
		top=/opt/site/calc
		put $top/include/calc.h
		put /usr/share/licenses/calc/COPYING
		link /opt/site/current calc
		pc() { put $top/lib/pkgconfig/$1.pc "${@:2}"; }
		pc good "prefix=$top/" 'libdir=${prefix}/lib # ours' 'unused=${prefix}/none' \
			'Libs: -L${libdir} -L/opt/dependency/lib -L/usr/lib64' 'Cflags: -I"${prefix}/include"'
		pc good-moved 'prefix=${pcfiledir}/../..' 'Cflags: -I${prefix}/include'
		pc good-linked 'prefix=/opt/site/current'
		pc built "prefix=$RPM_BUILD_DIR/calc-1.0"
		pc local 'prefix=/usr/local' 'Cflags: -I${prefix}/include'
		pc usr 'prefix = /usr'
		pc above 'prefix=/opt/site'
		pc other 'prefix=/opt/site/calc-0.9'
		pc unset 'prefix=@prefix@'
		pc empty 'prefix='
		pc lib64 "prefix=$top" 'libdir=${prefix}/lib64' 'Libs: -L${libdir} -lcalc'
		pc flag "Cflags: -I$top/include -I$RPM_BUILD_DIR/calc-1.0/src"
		%files
		/opt/site
		/usr/share/licenses/calc
	EOF
	same "$(findings rpms/calc.rpm)" "$(printf 'warning wrong-prefix /opt/site/calc/lib/pkgconfig/%s\n' \
		{above,built,empty,flag}.pc:1 lib64.pc:3 {local,other,unset,usr}.pc:1)"
}

@test "a .pc file in the system's folders" {
	package calc <<-'EOF'
		put /usr/lib64/pkgconfig/good.pc prefix=/usr 'Cflags: -I${prefix}/include' 'Libs: -L${prefix}/lib64'
		put /opt/calc/include/calc.h
		put /usr/share/pkgconfig/good.pc prefix=/opt/calc 'Cflags: -I${prefix}/include'
		put /usr/lib64/pkgconfig/local.pc prefix=/usr/local
		%files
		/opt/calc
		/usr/*/pkgconfig/*
	EOF
	same "$(findings rpms/calc.rpm)" 'warning wrong-prefix /usr/lib64/pkgconfig/local.pc:1'
}

@test "libtool's and CMake's files, config scripts and RPATHs that lead elsewhere" {
	package calc <<-'EOF'
		top=/opt/calc
		put $top/lib/good.la "dependency_libs=' -L/opt/other/lib -lm'" "libdir='$top/lib'"
		put $top/lib/local.la "libdir='/usr/local/lib'"
		put $top/lib/built.la "dependency_libs=' -lm $RPM_BUILD_DIR/calc/libx.la'"
		put $top/bin/good-config "prefix=$top"
		put $top/bin/local-config 'prefix="/usr/local"'
		put $top/lib/cmake/goodConfig.cmake "set(_IMPORT_PREFIX \"$top\")" "set(CALC_SOURCE_DIR $RPM_BUILD_DIR)"
		put $top/lib/cmake/localTargets.cmake 'set(_IMPORT_PREFIX "/usr/local")'
		put $top/lib/cmake/builtTargets.cmake "  INTERFACE_INCLUDE_DIRECTORIES \"/usr/include;$RPM_BUILD_DIR/src\""
		gcc -x c -o .$top/bin/good -Wl,-rpath,$top/lib - <<<'int main() {}'
		gcc -x c -o .$top/bin/built -Wl,-rpath,$top/lib:$RPM_BUILD_DIR/.libs - <<<'int main() {}'
	EOF
	same "$(findings rpms/calc.rpm)" "$(printf 'warning wrong-prefix /opt/calc/%s\n' bin/built \
		bin/local-config:1 lib/built.la:1 lib/cmake/{built,local}Targets.cmake:1 lib/local.la:1)"
}

# Leaves calc 1.0 in ./old, and 2.0 in ./rpms with another soname and without two programs.
two_releases() {
	package calc 'Provides: libcalc.so.1()(64bit) libcalc.so.1(V1)(64bit) libsame.so.1()(64bit) calc-api' <<-'EOF'
		for file in 1.0/{bin/{calc,gone,moved},lib/libsame.so.1.4.0,share/doc/NEWS} bin/fixed; do
			put /opt/calc/$file
		done
	EOF
	mv rpms old
	VERSION=2.0 package calc 'Provides: libcalc.so.2()(64bit) libsame.so.1()(64bit)' <<-'EOF'
		put /opt/calc/2.0/bin/calc
		put /opt/calc/2.0/bin/moved
		put /opt/calc/2.0/lib/libsame.so.1.5.0
	EOF
}

@test "what is lost since the previous RPM, though the prefix has moved" {
	two_releases
	same "$(findings --previous old/calc.rpm rpms/calc.rpm)" 'warning lost-soname -
warning lost-file /opt/calc/1.0/bin/gone
warning lost-file /opt/calc/bin/fixed'
	run -0 ohpcgen verify --previous old rpms/calc.rpm
	contains "$output" 'compared with 1.0-1'
	contains "$output" '1.0-1 had libcalc.so.1()(64bit), so'
	package compat 'Provides: libcalc.so.1()(64bit) libcalc.so.1(V1)(64bit)' <<<'put /opt/calc/bin/fixed'
	same "$(findings --previous old rpms/{calc,compat}.rpm)" 'warning lost-file /opt/calc/1.0/bin/gone'
	run -0 ohpcgen verify --previous old rpms/compat.rpm
	contains "$output" 'nothing is compared'
	run -2 ohpcgen verify --previous nowhere rpms/calc.rpm
	contains "$output" nowhere
}

@test "who needs what is lost, in a repository or among the RPMs given" {
	two_releases
	package given 'Requires: calc-api' <<<'put /opt/given'
	package rebuilt 'Requires: libcalc.so.2()(64bit)' <<<'put /opt/rebuilt'
	stub_rpm old solver 1.0 'Requires: libcalc.so.1()(64bit)'
	stub_rpm old plotter 1.0 'Requires: libcalc.so.1(V1)(64bit) /opt/calc/1.0/bin/moved'
	stub_rpm old rebuilt 0.9 'Requires: libcalc.so.1()(64bit)'
	stub_rpm old mended 1.0 'Requires: libcalc.so.1()(64bit)'
	stub_rpm old mended 1.1
	cp rpms/calc.rpm old/calc-2.0.rpm
	createrepo_c --quiet old
	serve old
	for option in --previous --repo; do
		run -1 ohpcgen verify --json $option "$SERVER" rpms/{calc,given,rebuilt}.rpm
		same "$(jq -r '.packages[0].previous, (.findings[] | select(.severity == "error") |
			"\(.file) \(.message | split(";")[0])")' <<<"$output")" '1.0-1
null 1.0-1 had calc-api, and given needs it
null 1.0-1 had libcalc.so.1()(64bit), and plotter and solver need it
/opt/calc/1.0/bin/moved 1.0-1 had this file, and plotter needs it'
	done
}
