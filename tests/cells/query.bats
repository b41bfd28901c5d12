#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

@test "query gives a cell's names, dependencies and sources" {
	AFTER=$'%package devel\nSummary: D\nRequires: a = %{version}\n%description devel\n%files devel\n/usr/include/a.h' \
		handwritten a 'Epoch: 2' 'BuildRequires: gcc >= 11, (x or y)' 'BuildConflicts: z' \
		'Requires: bash' 'Provides: other = 3' 'Obsoletes: old < 1' \
		'Source0: https://example.org/a-%{version}.tar.gz' 'Patch3: fix.patch'
	json 0 query
	same "$(field '.format, (.cells[] | [.package, .variant, .name, .distro, .arch, .compiler, .mpi])')" \
		$'1\n["a",null,"a","alma9","x86_64",null,null]'
	same "$(field '.cells[0] | .build_requires, .build_conflicts, .sources, .patches')" \
		'["(x or y)","gcc >= 11"]
["z"]
[{"number":0,"location":"https://example.org/a-1.0.tar.gz"}]
[{"number":3,"location":"fix.patch"}]'
	same "$(field '.cells[0].packages[] | [.name, .evr, .requires, .provides[-1], .obsoletes]')" \
		'["a","2:1.0-1",["bash"],"other = 3",["old < 1"]]
["a-devel","2:1.0-1",["a = 1.0"],"a-devel(x86-64) = 2:1.0-1",[]]'
	text 0 query
	contains "$output" $'a 2:1.0-1 on alma9 x86_64\n  BuildRequires: (x or y)\n'
	contains "$output" $'  Package: a-devel-2:1.0-1.x86_64\n    Requires: a = 1.0\n'
}

@test "a package is built when it has a %files, even an empty one" {
	printf '%s\n' 'Name: meta' 'Version: 1' 'Release: 1' 'Summary: S' 'License: MIT' '%description' \
		'%package -n whole' 'Summary: S' '%description -n whole' '%package part' 'Summary: S' \
		'%description part' '%package listed' 'Summary: S' '%description listed' \
		'%package never' 'Summary: S' '%description never' '%files -n whole' '%files part' \
		'%files -f never listed' '%if 0' '%files never' '%endif' >specs/meta.spec
	json 0 query
	same "$(field '.cells[0].packages[].name')" "$(rpmspec -q --builtrpms --qf '%{name}\n' specs/meta.spec)"
	same "$(field '[.cells[0].packages[].name]')" '["whole","meta-part","meta-listed"]'
}

@test "each cell is evaluated as its distro and architecture" {
	handwritten a 'BuildRequires: s%{?suse_version}-r%{?rhel}-%{_vendor}-%{_lib}-%{_arch}-%{_host_cpu}' \
		'%ifarch aarch64' 'BuildRequires: arm' '%endif'
	json 0 query --distro leap15.5 --distro rocky9 --arch x86_64 --arch aarch64
	same "$(field '.cells[].build_requires | join(" ")')" 's1500-r-suse-lib64-x86_64-x86_64
arm s1500-r-suse-lib64-aarch64-aarch64
s-r9-redhat-lib64-x86_64-x86_64
arm s-r9-redhat-lib64-aarch64-aarch64'
}

@test "the user's macros, rpmrc, environment and database do not show" {
	echo '%mine 1' >~/.rpmmacros
	echo 'optflags: x86_64 -mine' >~/.rpmrc
	stub_rpm rpms mine 1
	rpm --dbpath ~/.rpmdb -i --justdb --nodeps rpms/noarch/*.rpm 2>/dev/null
	mkdir config
	handwritten a 'BuildRequires: macro%{?mine} env%{getenv:MINE}%(echo $MINE)' \
		'BuildRequires: flags%(echo %{optflags} | grep -c mine) db%(rpm -qa | wc -l)'
	MINE=1 RPM_CONFIGDIR=$PWD/config json 0 query
	same "$(field '.cells[0].build_requires')" '["db0","env","flags0","macro"]'
}

@test "one cell's macros and Lua globals do not reach the next" {
	handwritten a '%global left 1' '%{lua: left = 1}'
	handwritten b 'BuildRequires: macro%{?left} lua%{lua: print(left or "")}'
	json 0 query -j 1
	same "$(field '.cells[1].build_requires')" '["lua","macro"]'
}

@test "a spec's shell is bash, and what it complains of is shown" {
	handwritten a 'BuildRequires: v%(tr . _ <<< %{version}) %(echo ab | tr a-z A-Z) x%(no-such-program)'
	json 0 query
	same "$(field '.cells[0].build_requires')" '["AB","v1_0","x"]'
	contains "$(field '.cells[0].warnings[].message')" 'no-such-program: command not found'
}

@test "a shell command with an effect runs at each use" {
	handwritten a "%define next %(echo >>$PWD/count; wc -l <$PWD/count)" 'BuildRequires: n%{next} n%{next}'
	json 0 query
	same "$(field '.cells[0].build_requires')" '["n1","n2"]'
}

@test "--define, --with and --without reach the spec" {
	handwritten a '%bcond_with extra' '%bcond_without usual' 'BuildRequires: d%{?mine} e%{with extra} u%{with usual}'
	json 0 query --define 'mine 7' --with extra --without usual
	same "$(field '.cells[0].build_requires')" '["d7","e1","u0"]'
}

@test "a project config's macros reach the spec, and --define wins over them" {
	repository repo
	printf '%s\n' Macros: '%mine 5' :Macros >prjconf
	handwritten a 'BuildRequires: d%{?mine}'
	json 0 query --repo repo --prjconf prjconf
	same "$(field '.cells[0].build_requires')" '["d5"]'
	json 0 query --repo repo --prjconf prjconf --define 'mine 6'
	same "$(field '.cells[0].build_requires')" '["d6"]'
}

@test "#!BuildIgnore counts under the conditions that hold, and only in a preamble" {
	echo '#!BuildIgnore: included' >specs/more.inc
	AFTER='#!BuildIgnore: late' handwritten a '#!BuildIgnore: one, %{name}-two' '%if 0' \
		'#!BuildIgnore: never' '%endif' '%include %{_sourcedir}/more.inc'
	json 0 query
	same "$(field '.cells[0] | .build_ignores, .warnings')" $'["one","a-two","included"]\n[]'
}

@test "ExclusiveArch and ExcludeArch exclude, also a noarch spec and one that would not parse" {
	handwritten a 'ExclusiveArch: x86_64'
	handwritten b 'ExcludeArch: aarch64' 'BuildArch: noarch'
	AFTER=$'%ifnarch x86_64\n%{error:no}\n%endif' handwritten c 'ExclusiveArch: x86_64'
	json 0 query --arch x86_64 --arch aarch64
	same "$(field '[.cells[].status]')" '["ok","excluded","ok","excluded","ok","excluded"]'
}

@test "BuildArch is judged by the target, not by the host" {
	handwritten a 'BuildArch: aarch64'
	handwritten b 'BuildArch: x86_64'
	json 1 query --arch x86_64 --arch aarch64
	same "$(field '[.cells[].status]')" '["broken","ok","ok","broken"]'
}

@test "a spec that does not parse is one broken cell, with rpm's message and line" {
	handwritten a 'Requires: b' 'Nonsense: 1'
	handwritten b
	json 1 query
	same "$(statuses)" $'a broken\nb ok'
	same "$(field '.cells[0].problems[] | [.kind, .file, .line, .message]')" \
		"[\"broken\",\"$PWD/specs/a.spec\",7,\"Unknown tag: Nonsense: 1\"]"
	text 1 query a
	same "$output" $'a on alma9 x86_64: broken\n  error: specs/a.spec:7: Unknown tag: Nonsense: 1'
}

@test "a mistake in an included file names that file" {
	printf '%s\n' '# fine' '%if "a" >' '%endif' >specs/more.inc
	handwritten a '%include %{_sourcedir}/more.inc'
	text 1 query
	contains "$output" 'specs/more.inc:2: bad %if condition'
}

# bats test_tags=plain
@test "a spec that hangs, crashes or eats memory is one broken cell" {
	handwritten crash '%(kill -SEGV $PPID)'
	handwritten fine
	handwritten glutton '%{lua: local s = string.rep("x", 1500 * 1024 * 1024)}'
	json 1 query crash fine
	same "$(statuses)" $'crash broken\nfine ok'
	contains "$(field '.cells[0].problems[0].message')" 'while parsing it'
	json 1 query glutton
	same "$(statuses)" 'glutton broken'

	handwritten loop '%{lua: while true do end}'
	handwritten sleeper "%(echo \$\$ >$PWD/pid; exec sleep 600)"
	OHPCGEN_EVALUATE_SECONDS=3 json 1 query loop sleeper -j 2
	same "$(field '[.cells[].problems[0].message] | unique[]')" 'parsing it took longer than the limit of 3 s'
	same "$(field '.cells[1].warnings[0].line')" 6
	contains "$(field '.cells[1].warnings[0].message')" 'sleep 600'
	await has_ended "$(<pid)"
}

@test "a spec that hangs is named, and is waited for in only a few of its cells" {
	local hang cells=(--distro el9 --distro leap15 --arch x86_64 --arch aarch64)
	handwritten good
	repository repo
	for hang in "%(echo >>$PWD/waits; sleep 600)" \
		"%{lua: local f = io.open('$PWD/waits', 'a') f:write(string.char(10)) f:close() while true do end}"; do
		handwritten sleeper "$hang"
		: >waits
		OHPCGEN_EVALUATE_SECONDS=2 text 0 check good --repo repo "${cells[@]}" -j 2
		contains "$stderr" "warning: 'sleeper.spec' hangs: parsing it took longer than the limit of 2 s"
		(($(wc -l <waits) <= 4))
	done
	OHPCGEN_EVALUATE_SECONDS=1 json 1 query sleeper "${cells[@]}" -j 1
	same "$(field '[.cells[].problems[0].message] | group_by(.)[] | "\(length) \(.[0])"')" \
		'5 not tried, because parsing it took too long in other cells
3 parsing it took longer than the limit of 1 s'
	handwritten sleeper
	json 0 query sleeper "${cells[@]}"
}

await() {
	for _ in {1..300}; do
		"$@" && return
		sleep 0.1
	done
	return 1
}

has_ended() {
	! grep -qs '^State:\s[^Z]' "/proc/$1/status"
}

@test "no process outlives an interrupt or a kill, and an interrupt leaves no file" {
	handwritten sleeper "%(echo \$\$ >$PWD/pid; exec sleep 600)"
	local signal program status
	for signal in INT TERM KILL; do
		rm -f pid
		mkdir "tmp-$signal"
		TMPDIR=$PWD/tmp-$signal env --default-signal=INT "$OHPCGEN" query >/dev/null 3>&- &
		program=$!
		await test -s pid
		kill "-$signal" "$program"
		status=0
		wait "$program" || status=$?
		same "$(kill -l "$status")" "$signal"
		await has_ended "$(<pid)"
	done
	same "$(find tmp-INT tmp-TERM -mindepth 1)" ''
}

@test "CRLF changes nothing, and the bytes that rpm refuses in a spec are named" {
	handwritten a 'BuildRequires: b' '#!BuildIgnore: c'
	json 0 query
	local clean=$output
	sed -i 's/$/\r/' specs/a.spec
	json 0 query
	same "$output" "$clean"
	sed -i '1s/^/\xef\xbb\xbf/' specs/a.spec
	text 1 query
	contains "$output" 'byte-order mark'
	handwritten a $'Packager: Andr\xe9'
	text 1 query
	contains "$output" 'invalid utf-8 encoding'
}

@test "--expanded shows the spec as rpm reads it, wherever the scratch folder is" {
	AFTER=$'%build\ncp %{SOURCE1} %{name}' handwritten a 'Source1: extra.txt'
	mkdir 'odd: name' '%name'
	TMPDIR="$PWD/odd: name" text 0 query --expanded
	contains "$output" 'cp /usr/src/packages/SOURCES/extra.txt a'
	TMPDIR=$PWD/%name text 2 query
	contains "$stderr" 'set TMPDIR'
}

@test "installed() is undecided without an environment, and decided with one" {
	rm -r ohpcgen.yaml specs
	local cell=(scorep --arch x86_64 --compiler gnu14 --mpi mpich --distro)
	text 0 query "${cell[@]}" leap15.5
	contains "$output" 'installed(binutils-devel): undecided'
	json 0 query "${cell[@]}" leap15.5
	same "$(field '.cells[0].installed[] | [.package, .decided]')" '["binutils-devel",false]'

	local binutils='.cells[0] | [.installed[].version, (.packages[0].requires[] | select(test("binutils")))]'
	json 0 query "${cell[@]}" leap15.5 --env sample
	same "$(field "$binutils")" '["2.39","binutils-devel"]'
	json 0 query "${cell[@]}" leap15.5 --env sample-updates
	same "$(field "$binutils")" '["2.41","binutils-devel >= 2.40"]'
	json 0 query "${cell[@]}" leap15.5 --define 'installed_binutils_devel 2.100'
	same "$(field "$binutils")" '["2.100","binutils-devel >= 2.40"]'
	json 0 query "${cell[@]}" leap15.6
	same "$(field "$binutils")" '["binutils-devel >= 2.40"]'
}

@test "distros share an evaluation only if the spec cannot tell them apart" {
	describe plain <<<'build_requires: [make]'
	describe picky <<<'build_requires: [{if: rocky, then: rocks}]'
	describe sly <<<'build_requires: ["r%{expand:%%{?%{first}ky}}"]'
	text 0 query plain --distro el9 -v
	contains "$stderr" '2 cells takes 1 runs'
	json 0 query picky sly --distro el9 --define 'first roc'
	same "$(field '[.cells[].build_requires | map(select(test("^r")))]')" '[[],["rocks"],["r"],["r9"]]'
}
