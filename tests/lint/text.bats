#!/usr/bin/env bats
# The rules on percent signs, tags, filters, and what the workspace builds and owns.
# shellcheck disable=SC2016
# shellcheck source=../lib/lint.bash
source "$BATS_TEST_DIRNAME/../lib/lint.bash"

@test "misplaced-percent finds each slip" {
	local n=0 line
	for line in 'ls lib/{version}' 'ls {%version}' 'ls ${version}' 'ls %{version}}' 'patch1 -p0' 'setup -q' \
		'echo /bin/env% python' "rpm -q --qf '%{VERSION}' a" '%global level=3'; do
		scripted "p$((n += 1))" %build "$line"
	done
	same "$(found --rule misplaced-percent)" "$(printf '%s warning misplaced-percent\n' p{1..9}:11)"
}

@test "misplaced-percent spares the shell's own braces and percent signs" {
	scripted a %build 'version=1; echo ${version} ${version%.*} {a,b} {other}' "rpm -q --qf '%%{VERSION} %{ARCH}' a" \
		'echo 100%% of %{?name:x%{version}}' 'patch -p1 </dev/null' 'f() {' 'echo %{name}; }' "sed 's/{name}/x/' a" \
		%changelog '* Mon Jan 01 2024 Sample' '- Write {version} properly'
	same "$(found --rule misplaced-percent)" ''
}

@test "macro-in-comment is for those that act" {
	printf '%s\n' '#%global a 1' '#%%global b 1' '# %{name}' | component a standalone
	same "$(found)" 'a:9 warning macro-in-comment'
}

@test "stale-version and suffix-in-address" {
	component a standalone <<<'Source0: https://example.org/v1.1/a-%{version}.tar.gz'
	component b standalone <<<'Source0: https://example.org/b-0_9_2.tar.gz#/b-%{version}.tar.gz'
	scripted c %install 'ls c-1.2/bin c-1.0 other-1.2'
	component d standalone <<<'Source0: https://example.org/%{name}/d.tar.gz'
	component e standalone <<<'Source0: https://10.1.2.3/2024.01/x86_64/hdf5-1_0/e-1.0.0.tar.gz#/%{name}.tgz'
	same "$(found --rule stale-version --rule suffix-in-address)" \
		"$(printf '%s warning stale-version\n' a:9 b:9 c:11 && echo 'd:9 warning suffix-in-address')"
}

@test "name-without-family and group-mismatch" {
	component a mpi </dev/null
	sed -i 's/-%{mpi_family}//' components/libs/a/SPECS/a.spec
	component b standalone <<<'Group: ohpc/perf-tools'
	component c standalone <<<'Group: ohpc/libs'
	same "$(found --mpi mpich,openmpi5)" $'a:4 error name-without-family\nb:9 warning group-mismatch'
}

@test "filter-pattern, also in a branch that no cell takes" {
	printf '%s\n' '%if 0%{?openEuler}' '%global __requires_exclude ^libCg*$' %endif | component a standalone
	component b standalone <<<'%global __provides_exclude ^(liba|libb'
	component c standalone <<<'%global _requires_exclude ^liba'
	printf '%%global __requires_exclude %s\n' ^liba ^libb | component d standalone
	printf '%%global __requires_exclude %s\n' '^lib[ab]*\\.so.*$' '%{__requires_exclude}|^libb' | component e standalone
	same "$(found)" "$(printf '%s warning filter-pattern\n' a:10 b:9 c:9 d:10)"
}

@test "names and versions that the checkout does not build" {
	component solver compiler </dev/null
	component msr standalone </dev/null
	component a compiler <<<'Requires: sovler-%{compiler_family}-ohpc'
	component b compiler <<<'BuildRequires: solver-%{compiler_family}-ohpc >= 2'
	component c standalone <<<'Requires: msr'
	component d standalone <<<'Requires: zlib>=1.2'
	component e standalone <<<'Requires: msr{%PROJ_DELIM}'
	component f standalone <<<'Provides: f-ohpc'
	component sound compiler <<<'Requires: solver-%{compiler_family}-ohpc = 1.0-7, msr-ohpc, zlib >= 9'
	same "$(found)" "$(printf '%s\n' 'a:9 warning unknown-package' 'b:9 warning unmet-version' \
		'c:9 warning missing-suffix' {d,e}':9 error dependency-spelling' 'f:9 warning names-itself')"
	contains "$(ohpcgen lint a)" 'did you mean solver-COMPILER-ohpc?'
}

@test "distro-without-branch" {
	cat >ohpcgen.yaml <<-'END'
		distro_classes: {euler: {macro: openEuler, version_macro: openEuler}}
		distros: {euler22: {version: '22', classes: [euler], rpm: 4.17.0, obs_repository: Euler, macros: [openEuler 2]}}
		matrix: {distros: [leap15.5, alma9, euler22]}
	END
	printf '%s\n' '%if 0%{?rhel}' 'Requires: x' %endif '%if 0%{?suse_version}' 'Requires: y' %endif | component a standalone
	printf '%s\n' '%if 0%{?suse_version}' 'Requires: x' %else 'Requires: y' %endif | component b standalone
	same "$(found)" 'a:9 warning distro-without-branch'
}

# listing NAME PREAMBLE FILE...
listing() {
	component "$1" standalone <<<"$2"
	printf '%s\n' "${@:3}" >>"components/libs/$1/SPECS/$1.spec"
}

@test "unowned-folder follows Requires through the workspace" {
	listing tool '#' '%dir /usr/share/tool' /usr/share/tool/a /etc/httpd/conf.d/tool.conf
	listing tool-more 'Requires: tool-ohpc' /usr/share/tool/b /usr/share/tool/deep/c
	listing tool-alone '#' /usr/share/tool/d
	same "$(found)" $'tool-alone:13 warning unowned-folder\ntool-more:14 warning unowned-folder'
}

@test "shared-path is told once for a pair, unless they conflict" {
	listing a '#' /usr/bin/launch /opt/ohpc/pub
	listing b '#' /usr/bin/launch /opt/ohpc/pub
	same "$(found)" 'b:13 warning shared-path'
	same "$(found a)" 'a:13 warning shared-path'
	listing b 'Conflicts: a-ohpc' /usr/bin/launch
	same "$(found)" ''
}

@test "release-config names a misspelt key or package" {
	component solver compiler </dev/null
	printf '%s\n' '[3.0.0]' 'skip_arach=["solver"]' 'skip_x86=["sovler", "-intel"]' \
		'compiler_dependent=["solver", "!solver", "mesher"]' 'solver_compiler=["gnu14"]' >misc/obs/config
	same "$(found)" "$(printf 'config:%s warning release-config\n' 2 3 4)"
	contains "$(ohpcgen lint)" "'skip_arach'; did you mean 'skip_aarch'?"
}

@test "a later run sees each kind of change" {
	component a standalone <<<'Source0: a.txt'
	component b standalone <<<'Requires: a-ohpc >= 1'
	rules=(--rule missing-source --rule unmet-version)
	first=$(ohpcgen lint --json "${rules[@]}") || :
	same "$(ohpcgen lint --json "${rules[@]}")" "$first"
	same "$(found "${rules[@]}")" 'a:9 error missing-source'
	touch components/libs/a/SOURCES/a.txt
	same "$(found "${rules[@]}")" ''
	same "$(found b "${rules[@]}")" ''
	sed -i 's/^Version.*/Version: 0.9/' components/libs/a/SPECS/a.spec
	same "$(found b "${rules[@]}")" 'b:9 warning unmet-version'
}

@test "files-syntax finds what rpmbuild refuses at its end" {
	local line
	for line in usr/share/a 'dir /usr' '%docs README' '%config(noreplac) /usr' '%attr(644,root) /usr' '%{buildroot}/usr'; do
		listing a '#' '%defattr(-,root,root)' "$line"
		same "$(found)" 'a:14 error files-syntax'
	done
	listing a '#' '%attr(0644, root, root) %config(missingok, noreplace) %verify(not md5) "/etc/a b"' \
		'%doc README' '%lang(de) /usr/share/de' '%{_some_dir}/a' '%python_files x' relative
	same "$(found)" ''
}

@test "unknown-arch" {
	printf '%s\n' '%ifarch arm64' %endif '%ifarch aarch64 arm64 %{arm64}' %endif | component a standalone
	same "$(found)" 'a:9 warning unknown-arch'
}
