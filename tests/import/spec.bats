#!/usr/bin/env bats
# shellcheck disable=SC2016 # the shell in quotes is the spec's
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/hand-written.bash
source "$ROOT/tests/lib/hand-written.bash"
# shellcheck source=../lib/build.bash
source "$ROOT/tests/lib/build.bash"

FEW=(--distro alma9 --arch x86_64 --mpi mpich)

setup() {
	isolate "$BATS_TEST_TMPDIR"
	wave_checkout
}

# imports STATUS SED_SCRIPT: imports that edit of the spec, in two cells.
imports() {
	run "-$1" --separate-stderr ohpcgen import "$(edited "$2")" "${FEW[@]}"
}

@test "a spec becomes the description that a person would write" {
	run -0 --separate-stderr ohpcgen import "$WAVE"
	same "$output" "$(<"$ROOT/tests/data/hand-written/wave.yaml")"
	# shellcheck disable=SC2154 # run sets it
	contains "$stderr" 'line 58: %if "%{compiler_family}" == "llvm"'
}

@test "it is written with its patches, agrees with the spec, and replaces no file" {
	run -0 ohpcgen import "$WAVE" -o ../site/specs "${FEW[@]}"
	cmp ../site/specs/wave/greeting.patch components/libs/wave/SOURCES/greeting.patch
	run -0 ohpcgen compare "$WAVE" ../site/specs/wave.yaml "${FEW[@]}" --with fourier
	contains "$output" 'Set aside, as in every spec that ohpcgen writes'
	echo mine >../site/specs/wave.yaml
	run -2 ohpcgen import "$WAVE" -o ../site/specs "${FEW[@]}"
	same "$(<../site/specs/wave.yaml)" mine
}

@test "built both ways, the RPMs have the same files and their modules do the same" {
	write_files ../wave-2.4 README= $'wave.in=#!/bin/sh\necho calm' \
		$'configure=#!/bin/sh\nfor word; do case $word in --prefix=*) echo "P=${word#*=}" >p.mk;; esac; done' \
		$'Makefile=include p.mk\nall check:\n\t:\ninstall:\n\tinstall -D wave.in $(DESTDIR)$P/bin/wave\n\tmkdir -p $(DESTDIR)$P/share/wave'
	chmod +x ../wave-2.4/configure
	mkdir ../mirror
	tar -C .. -czf ../mirror/wave-2.4.tar.gz wave-2.4
	ohpcgen import "$WAVE" -o ../site/specs
	for package in "$WAVE" ../site/specs/wave.yaml; do
		rm -rf rpms
		build --mirror ../mirror "$package"
		rpm=$(find rpms -name "wave-*.$ARCH.rpm")
		rpm -qp --qf '[%{FILEMODES:perms} %{FILENAMES} %{FILEDIGESTS}\n]' "$rpm" |
			sed -E '/\/\.version\./d; s|(moduledeps\S*) \w+|\1|' >"../files.${package##*.}"
		on_host rpm -U --force --nodeps "$rpm"
		on_host bash -c 'module load gnu14 openmpi5 wave; wave; env | grep ^WAVE_ | sort' >"../loaded.${package##*.}"
	done
	contains "$(<../files.spec)" /wave/2.4/bin/wave
	same "$(<../files.yaml)" "$(<../files.spec)"
	contains "$(<../loaded.spec)" '100% rough'
	same "$(grep -v ^WAVE_BIN ../loaded.yaml)" "$(<../loaded.spec)"
}

@test "what a description cannot say is a FIXME" {
	imports 1 's/^Requires:  perl/&\n%if "%{compiler_family}" == "intel"\nAutoReq: no\n%endif/'
	contains "$output" $'# FIXME: Autoreq, where compiler == intel\n#   the spec: no'
	imports 1 '/^%install/d'
	contains "$output" 'no such section'
	imports 1 's/^%ohpc_setup_compiler/export CC=cc\n&/'
	contains "$output" 'export CC=cc'
	imports 1 's|^EOF|&\nchmod 600 %{buildroot}%{module_path}/*|'
	contains "$output" 'after the modulefile is written'
	imports 1 's/^Requires:  perl/&\n%{?systemd_requires}/'
	contains "$output" 'the spec: %{?systemd_requires}'
	imports 1 's|^%\{OHPC_PUB\}|%{install_path}/bin|; 1a %global _unpackaged_files_terminate_build 0'
	contains "$output" 'this description: /opt/ohpc/pub'
	rm components/libs/wave/SOURCES/greeting.patch
	imports 1 s/pond/lake/
	contains "$output" "the file 'greeting.patch' is not there"
}

@test "a distro's macros stay macros, and text stays text" {
	imports 0 's/^make check/%define flags %{optflags}\nmake check X="%{flags}" Y=%{_libdir}\necho {{word}} %%{name} 5%/'
	contains "$output" 'X="%{optflags}" Y=%{_libdir}'
	contains "$output" 'echo {%{nil}{word}} %%{name} 5%'
	imports 0 's/^Summary:.*/Summary: "Waves": 100%% #1/'
	contains "$output" "summary: '\"Waves\": 100% #1'"
}

@test "what only looks like a convention or a constant is kept" {
	imports 0 's|^%post$|&\nchmod u+s $RPM_BUILD_ROOT/x\nwaved $OPTIONS|
		s|^make check|& HOST=%(uname -n)|
		s|^make %.*|& LDFLAGS="%{?build_ldflags}"\n. ./after.sh|
		/^OPTIONS/d; s/\$OPTIONS \|/|/
		s|^make DESTDIR.*|&\nrm %{buildroot}%{install_path}/share/*la\nmkdir -p %{buildroot}%{OHPC_MODULEDEPS}/more|
		s/^setenv WAVE_DEPTH.*/unsetenv WAVE_DEPTH\n&/; s/^Requires:  perl/Requires: gtk >= 2.4/'
	for kept in $'chmod u+s $RPM_BUILD_ROOT/x\n    waved $OPTIONS' 'HOST=%(uname -n)' '"%{?build_ldflags}"' \
		'share/*la' '%{OHPC_MODULEDEPS}/more' $'unsetenv WAVE_DEPTH\n    setenv WAVE_DEPTH 12' 'gtk >= 2.4'; do
		contains "$output" "$kept"
	done
}

@test "the cells that a spec excludes become 'only'" {
	run -0 ohpcgen import "$(edited 's/^Requires:  perl/&\nExclusiveArch: x86_64/')" --distro alma9 --mpi mpich
	contains "$output" 'only: arch == x86_64'
}

@test "Lua, CMake and variables for every section are recognized" {
	imports 0 's/^%ohpc_setup_compiler/&\nexport CC=mpicc/
		s|^./configure --prefix=|cmake .. -DA=1 -DB=2 -DCMAKE_INSTALL_PREFIX=|
		s|(module_path\}/%\{version\})$|\1.lua|
		/^#%Module/,/^conflict/c setenv("WAVE_DIR", "%{install_path}")\nappend_path("PATH", "/x")'
	contains "$output" $'  system: cmake\n  env: CC=mpicc\n  args:\n    - -DA=1'
	contains "$output" 'configure: cmake .. "${args[@]}"'
	contains "$output" $'format: lua\n  lines: append_path("PATH", "/x")'
}

@test "a spec saved on Windows gives the same, and a broken one is refused" {
	expected=$(ohpcgen import "$WAVE" "${FEW[@]}")
	imports 0 's/$/\r/; 1s/^/\xef\xbb\xbf/'
	same "$output" "$expected"
	imports 2 's/^Summary/Sumary/'
	contains "$stderr" 'rpm cannot read the spec in any cell: components/libs/wave/SPECS/edited.spec:12'
}

@test "a subpackage and a release behind the dist tag are carried over" {
	imports 0 's/^Release:.*/Release: %{?dist}.2/
		$ a %package -n wave-tools-%{compiler_family}-%{mpi_family}-ohpc\nSummary: Its tools\nRequires: python3
		$ a %description -n wave-tools-%{compiler_family}-%{mpi_family}-ohpc\nThey stir the pond.
		$ a %files -n wave-tools-%{compiler_family}-%{mpi_family}-ohpc\n%{install_path}/tools
		s|^%doc README|%exclude %{install_path}/tools|'
	contains "$output" 'release: 2'
	contains "$output" $'- name: tools\n    summary: Its tools'
}

@test "a spec that is left beside its description is pointed out" {
	mkdir -p ../own/specs && cd ../own
	echo 'matrix: {distros: alma9, arches: x86_64}' >ohpcgen.yaml
	printf '%s\n' 'Name: old' 'Version: 1' 'Release: 1' 'Summary: Old' 'License: MIT' %description Old. \
		%files >specs/old.spec
	run -1 ohpcgen import specs/old.spec -o elsewhere
	lacks "$output" 'the same package'
	run -1 ohpcgen import specs/old.spec -o specs
	contains "$output" 'specs/old.spec now holds the same package; move it out'
}
