#!/usr/bin/env bats
# The rules that read a spec's shell.
# shellcheck disable=SC2016,SC1003
# shellcheck source=../lib/lint.bash
source "$BATS_TEST_DIRNAME/../lib/lint.bash"

@test "shell-syntax points at the line that has the mistake, in every kind of section" {
	scripted a %build 'echo "open' 'echo "closed"' 'echo "closed"'
	scripted b %prep true %install 'for a in b; do' 'if true; then' 'echo' 'fi'
	scripted c %check true 'ls |'
	scripted d %post true %postun true '|| false'
	scripted e %install 'cat <<EOF >file' text ' EOF' true
	scripted f '%triggerin -- bash' 'case $1 in' '1) echo' '2) echo;;' 'esac'
	same "$(found)" "$(printf '%s error shell-syntax\n' a:11 b:13 c:12 d:14 e:11 f:13)"
}

@test "shell-syntax is for the cells that have it, which rpmbuild fails too" {
	scripted a %build '%if 0%{?suse_version}' 'if true; then echo' %endif
	run -1 ohpcgen lint --json --distro leap15.5,alma9
	same "$(jq -c '[.findings[].cells[].distro] | unique' <<<"$output")" '["leap15.5"]'
	build=(rpmbuild -bc --nodeps -D "_topdir $PWD/top" -D "_sourcedir $PWD/components" components/libs/a/SPECS/a.spec)
	"${build[@]}"
	run -1 "${build[@]}" -D 'suse_version 1500'
}

@test "sound shell that looks odd has no findings" {
	scripted a %build "cat >notes <<'END'" "It's text, if only (here" '--option \ ' END \
		'shopt -s extglob' 'ls !(a|b)' 'list=(a "b c"' ' d)' 'echo "${list[@]}" "$(echo ")")" $((1 << 2))' \
		'case $x in (a | b) : ;; -*) : ;; esac' 'f() { local y=$1; echo "$y"; }' \
		'[[ $x =~ ^(a|b)$ && "$x" == "a" ]] || :' 'while read -r a_line; do echo $a_line; done < <(ls)' \
		'%python_expand(echo a)' '%post -p <lua>' 'print("it" .. [[s]])' '%postun -p /sbin/ldconfig'
	same "$(found)" ''
}

@test "a description's shell is reported in the description" {
	describe tool <<-'END'
		build:
		  system: script
		  install: |
		    mkdir -p %{buildroot}
		    echo "open
	END
	run -1 ohpcgen lint specs/tool.yaml --rule shell-syntax
	contains "$output" "tool.yaml:$(grep -n open specs/tool.yaml | cut -d: -f1):"
}

@test "no script is run, and each distinct one is parsed once" {
	mkdir bin
	printf '#!/bin/sh\n[ "$1" != -n ] || echo >>%s/calls\nexec /bin/bash "$@"\n' "$PWD" >bin/bash
	chmod +x bin/bash
	LEVEL=mpi scripted a %build "touch $PWD/ran-%{compiler_family}-%{mpi_family}"
	PATH=$PWD/bin:$PATH ohpcgen lint --rule shell-syntax
	same "$(wc -l <calls) $(echo ran*)" '1 ran*'
}

@test "shellcheck gives its mistakes, and not its advice" {
	scripted a %build 'echo $unquoted `date`' 'cp only-one' '[ -e a && -e b ]'
	same "$(found)" $'a:12 warning shellcheck\na:13 warning shellcheck'
}

@test "broken-continuation tells each cause" {
	scripted a %build './configure \ ' '--prefix=/opt'
	scripted b %build './configure --a' '--b'
	scripted c %build './configure \' '# --a \' '--b'
	scripted d %build 'cp a \ ' 'b c'
	scripted e %build './configure \' '%if 0' '--a \' '%endif' '--b'
	same "$(found --rule broken-continuation)" "$(printf '%s error broken-continuation\n' a:11 b:11 c:13 d:11)"
}

@test "other slips in the shell" {
	scripted a %build '# build it against hwloc              FLAGS="--with-hwloc"' '# FLAGS="--old"'
	scripted b %install 'cat <<EOF' ' EOF > %{buildroot}/a' text EOF 'cat <<EOF' 'A message' EOF
	scripted c %install 'mkdir -p %{OHPC_PUB}/c' 'cp /usr/bin/c %{buildroot}/c' 'ln -s /opt/c %{buildroot}/d'
	scripted d %build 'if [[ "$1 == "a" || "$1 == "b" ]]; then :; fi'
	same "$(found)" "$(printf '%s\n' 'a:11 warning code-in-comment' 'b:11 error lost-here-document' \
		'c:11 warning outside-build-root' 'd:11 error quoted-comparison')"
}

@test "variables that are misspelt, lost or never read" {
	module_script fftw | component fftw standalone
	scripted a %build 'echo $CXXLAGS $CXXFLAGS $FCFLAGS ${CXFLAGS:-} $OTHER' "echo '\$CLAGS'"
	scripted b %build 'BASEFLAGS=1' 'echo $BASEFLAGS $BASEFLAG'
	scripted c %build 'TARGET=x' 'echo $TARGET' %install 'echo $TARGET'
	scripted d %build 'echo $FFTW_LIB'
	scripted e %build 'export LDFALGS=-s ANYTHING=1' 'Option=on' 'CFLAGS=-g' 'LOCAL=1 ./run'
	scripted f %build 'module load ucx' 'UCC_INC=1' 'echo $UCC_INC $UCX_INC'
	same "$(found)" "$(printf '%s warning unset-variable\n' a:11 b:12 c:14 d:11 &&
		printf '%s warning unused-variable\n' e:11 e:12 && echo 'f:11 error build-module-missing')"
}

@test "removes-on-upgrade spares a scriptlet that looks at its argument" {
	scripted a %postun 'rm -rf /usr/share/a'
	scripted b %preun 'systemctl disable b'
	scripted c %postun 'if [ "$1" -eq 0 ]; then' 'rm -rf /usr/share/c' 'fi'
	scripted d %postun '[ $1 = 0 ] || exit 0' 'userdel d' %preun 'rm -f /run/d.pid' %post 'rm /etc/d'
	same "$(found)" "$(printf '%s warning removes-on-upgrade\n' a:11 b:11)"
}

@test "service-macro" {
	scripted a %post '%systemd_post a.service >/dev/null || :'
	scripted b %post '%systemd_post b.service'
	printf '%s\n' 'BuildRequires: systemd-rpm-macros' %description %post '%systemd_post c.service' | component c standalone
	same "$(found)" 'a:11 error service-macro'
	same "$(found b c --distro alma9)" 'b:11 warning service-macro'
}

@test "missing-tool counts what the workspace's packages bring, and tells each tool once" {
	component base standalone <<<'Requires: cmake'
	scripted a %build 'cmake .' make %install 'make install' 'if false; then bison; fi'
	printf '%s\n' 'BuildRequires: base-ohpc' %description %build 'cmake .' make | component b standalone
	same "$(found --distro alma9)" "$(printf '%s warning missing-tool\n' a:11 a:12)"
	same "$(found)" 'a:11 warning missing-tool'
}

@test "modulefile-slip" {
	local n=0 line
	for line in 'prepend-path LD_LIBRARY_PATH /opt/a/lib/pkgconfig' 'setenv PATH /opt/a/bin' \
		'prepend-path LD_LIBARY_PATH /opt/a/lib' 'prepend_path PATH /opt/a/bin' 'setenv A_INC /opt/a/lib' \
		'prepend-path PATH %{buildroot}/opt/a/bin' 'set v 1; setenv A $v'; do
		n=$((n + 1))
		module_script a "$line" | component "p$n" standalone
	done
	{ module_script a && printf '%s\n' 'cat <<EOF >%{buildroot}%{OHPC_MODULES}/a/.version' '#%Module' \
		'set ModulesVersion "0.9"' EOF; } | component q standalone
	module_script a 'prepend-path PATH /opt/a/bin' 'set v 1' 'setenv A_LIB \$v/lib' | component sound standalone
	same "$(found)" "$(printf '%s warning modulefile-slip\n' p{1..7}:13 q:16)"
}

@test "a macro that reaches the shell, and line ends that do" {
	scripted a %build '%make_biuld' '%cmake3_build' '%pyproject_wheel'
	scripted b %prep ' %setup -q'
	scripted c %build '%{_bindri}/make'
	scripted d %build true
	sed -i 's/$/\r/; 1,3s/\r$//; 1s/$/\r/' components/libs/d/SPECS/d.spec
	scripted e %install 'cp %{_sourcedir}/none.conf %{buildroot}'
	same "$(found)" "$(printf '%s\n' {a,b}':11 error macro-as-command' 'c:11 error unexpanded-macro' \
		'd:4 error shell-syntax' 'e:11 error missing-source')"
}
