#!/usr/bin/env bats
# bats file_tags=slow
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

@test "the catalogue passes on the sample, which is said to be one" {
	rm -r ohpcgen.yaml specs
	text 0 check-repos --distro leap15 --env sample
	contains "$stderr" 'is a sample'
	contains "$stderr" 'sonames'
	grep -Eq '^scorep +ok +ok +ok +ok$' <<<"$output"
}

@test "Score-P built in sample-updates is uninstallable in sample" {
	rm -r ohpcgen.yaml specs
	text 1 check-repos scorep scalasca --distro leap15.5 --env sample-updates --install-env sample
	contains "$output" $'error: scorep is uninstallable on leap15.5 (10 cells)\n  needs binutils-devel >= 2.40\n'
	contains "$output" '  so scalasca cannot be installed (10 cells)'
	text 0 check-repos scorep --distro leap15.5 --env sample --install-env sample-updates
}

# shows_what_is_missing FOLDER: of what Score-P needs, from a repository with none of OpenHPC.
shows_what_is_missing() {
	rm -r ohpcgen.yaml specs
	local folder=$1 name
	json 1 check-repos scorep --distro leap15.5 --arch x86_64 --compiler gnu14 --mpi mpich --repo "$folder"
	local missing provided
	missing=$(field '.cells[0].problems[] | select(.kind == "nothing-provides") | .dependency' | cut -d' ' -f1)
	contains "$missing" gnu14-compilers-ohpc
	contains "$missing" ohpc-buildroot
	provided=$(zcat -f "$folder"/repodata/*primary.xml* | grep -o '<name>[^<]*' | cut -c7-)
	for name in $(ohpcgen query scorep --json --distro leap15.5 --arch x86_64 --compiler gnu14 --mpi mpich |
		jq -r '.cells[0].build_requires[] | select(test("ohpc") | not)'); do
		same "$name $(grep -cxF -m1 "$name" <<<"$missing")" "$name $(grep -qxF "$name" <<<"$provided" && echo 0 || echo 1)"
	done
}

@test "a sample's metadata shows what is really missing" {
	printf '%s 1-1\n' make bison binutils unrelated | rpmmd distro
	shows_what_is_missing distro
}

@test "real metadata shows what is really missing" {
	[[ -d $OHPCGEN_REPODATA/sle15sp1-basesystem ]] || skip 'needs OHPCGEN_REPODATA'
	shows_what_is_missing "$OHPCGEN_REPODATA/sle15sp1-basesystem"
}

@test "the first repository hides a newer version, and the report reads as a chain of causes" {
	repository oss 'binutils-devel 2.39-1'
	rpmmd sle-update <<<'binutils-devel 2.41-1'
	describe tool <<<$'level: compiler\nbuild_requires: [binutils-devel >= 2.40]'
	describe viewer <<<$'level: compiler\nrequires: ["tool-%{compiler_family}-ohpc"]'
	describe plugin <<<$'level: compiler\nuses: [tool]'
	text 1 check-repos --repo oss --repo sle-update
	same "$output" "error: tool is unresolvable on alma9 (2 cells)
  needs binutils-devel >= 2.40
  but 'oss' comes first in the path and has 2.39-1,
  which hides 2.41-1 in 'sle-update'
  fix: put 'sle-update' before 'oss'
  so plugin cannot be built (2 cells)
  so viewer cannot be installed (2 cells)

        alma9
        x86_64
plugin  dependency-failed
tool    unresolvable
viewer  uninstallable
6 cells: 2 dependency-failed, 2 unresolvable, 2 uninstallable"
	text 0 check-repos --repo sle-update --repo oss
}

@test "--json has the fixed fields, with the chain to the missing thing" {
	repository repo 'middle 1-1 ; requires gone >= 2'
	describe tool <<<$'level: compiler\nbuild_requires: [middle]'
	json 1 check-repos --repo repo --compiler gnu14
	same "$(field '.format, (.cells[] | [.package, .variant, .name, .distro, .arch, .compiler, .mpi, .status])')" \
		$'1\n["tool",null,"tool-gnu14-ohpc","alma9","x86_64","gnu14",null,"unresolvable"]'
	same "$(field '.cells[0].problems[] | [.kind, .dependency, .chain, .phase, .message]')" \
		'["nothing-provides","gone >= 2",["middle"],"build","nothing provides gone >= 2 needed by middle"]'
}

@test "siblings count as about to be built, named or not, and their failure stops a cell" {
	repository repo 'base 0.9-1'
	handwritten base
	handwritten middle 'BuildRequires: base >= 1.0'
	handwritten top 'BuildRequires: middle'
	json 0 check-repos top --repo repo
	handwritten base 'BuildRequires: gone'
	json 1 check-repos top --repo repo
	same "$(statuses)" 'top dependency-failed'
	same "$(field '.cells[0].problems[].cause, .causes[].problems[].dependency')" $'base/alma9/x86_64\ngone'
	text 1 check-repos top --repo repo
	contains "$output" 'error: base is unresolvable'
	contains "$output" 'so top cannot be built (1 cell)'
}

@test "a sibling that cannot be installed is the cause of a build root's failure" {
	repository repo
	handwritten base 'Requires: gone'
	handwritten top 'BuildRequires: base'
	text 1 check-repos --repo repo
	contains "$output" $'error: base is uninstallable on alma9 (1 cell)\n  needs gone\n'
	contains "$output" 'so top cannot be built (1 cell)'
	json 1 check-repos top --repo repo
	same "$(field '.cells[0] | [.status, .problems[0].chain]')" '["unresolvable",["base"]]'
}

@test "a broken sibling stops a cell, though a published package has its name" {
	repository repo 'base-ohpc 0.9-1'
	handwritten base 'Nonsense: 1'
	handwritten top 'BuildRequires: base-ohpc'
	handwritten apart
	text 1 check-repos top --repo repo
	contains "$output" $'error: base is broken on alma9 (1 cell)\n  specs/base.spec:6: Unknown tag: Nonsense: 1\n  so top cannot be built'
	text 0 check-repos apart --repo repo
	contains "$stderr" 'what they provide is unknown: base'
	repository repo 'base 0.9-1'
	handwritten top 'BuildRequires: base'
	json 1 check-repos top --repo repo
	same "$(statuses)" 'top dependency-failed'
}

@test "descriptions and hand-written specs depend on each other" {
	repository repo
	describe lower <<<'level: standalone'
	handwritten middle 'BuildRequires: lower-ohpc'
	describe upper <<<'build_requires: [middle]'
	json 0 check-repos --repo repo
	same "$(statuses)" $'lower ok\nmiddle ok\nupper ok'
}

@test "a family outside the matrix is built for the siblings too, and the matrix's stay" {
	repository repo 'gnu15-compilers-ohpc 15.1.0-1'
	describe lib <<<'level: compiler'
	describe app <<<$'level: compiler\nuses: [lib]\nrequires: [lib-gnu13-ohpc]'
	json 0 check-repos app --compiler gnu15 --repo repo
	same "$(field '[.cells[].name]')" '["app-gnu15-ohpc"]'
}

@test "a dependency on a skipped family fails, and a stale package does not cover for it" {
	describe lib <<<$'level: compiler\nonly: compiler != gnu13'
	describe app <<<$'level: compiler\nbuild_requires: ["lib-%{compiler_family}-ohpc"]'
	local verdicts='[.cells[] | [.status, (.problems + .warnings)[].kind]]'
	repository repo
	json 1 check-repos app --repo repo
	same "$(field "$verdicts")" '[["ok"],["unresolvable","not-built"]]'
	repository repo 'lib-gnu13-ohpc 0.9-1'
	json 1 check-repos app --repo repo
	same "$(field "$verdicts")" '[["ok"],["unresolvable","stale-package"]]'
	text 1 check-repos app --repo repo
	contains "$output" 'app is unresolvable on alma9, compiler gnu13 (1 cell)'
	contains "$output" "the stale 0.9-1 from 'repo'"
	contains "$output" '1/2 unresolvable'
	repository repo 'lib-gnu13-ohpc 1.0-7'
	json 0 check-repos app --repo repo
	same "$(field "$verdicts")" '[["ok"],["ok","stale-package"]]'
}

@test "a dependency on an excluded or skipped architecture says so" {
	repository repo
	handwritten lib 'ExclusiveArch: x86_64'
	describe other <<<'only: arch == x86_64'
	handwritten app 'Requires: lib other-ohpc'
	text 1 check-repos --repo repo --arch aarch64
	contains "$output" $'needs lib\n  but the spec of lib excludes aarch64'
	contains "$output" $'needs other-ohpc\n  but the workspace skips other on aarch64'
	contains "$output" '2 cells: 1 uninstallable, 1 excluded'
}

@test "a build cycle fails, unless a published package can start it" {
	handwritten a 'BuildRequires: b'
	handwritten b 'BuildRequires: a'
	handwritten c 'BuildRequires: a'
	handwritten self 'BuildRequires: self'
	repository repo
	json 1 check-repos --repo repo
	same "$(statuses)" $'a unresolvable\nb unresolvable\nc dependency-failed\nself unresolvable'
	same "$(field '.cells[0].problems[] | [.kind, .chain]')" '["cycle",["a","b"]]'
	repository repo 'a 0.9-1' 'self 0.9-1'
	json 0 check-repos --repo repo
	same "$(field '[.cells[].warnings[].kind]')" '["cycle","cycle","cycle"]'
}

@test "packages that only require each other are no cycle" {
	repository repo
	handwritten a 'Requires: b'
	handwritten b 'Requires: a'
	json 0 check-repos --repo repo
	same "$(field '[.cells[].warnings[]]')" '[]'
}

@test "#!BuildIgnore, #!BuildRequires, BuildConflicts and Requires(pre) shape the build root" {
	repository repo 'tool 1-1 ; requires gone' 'needy 1-1 ; requires make' \
		'early 1-1 ; requires either' 'one 1-1 ; provides either' 'two 1-1 ; provides either'
	printf '%s\n' Macros: '%rhel 9' :Macros >prjconf
	handwritten ignoring 'BuildRequires: tool' '#!BuildIgnore: gone'
	handwritten obs-only '#!BuildRequires: gone >= 1'
	handwritten refusing 'BuildRequires: needy' 'BuildConflicts: make'
	handwritten scripted 'Requires(pre): early'
	handwritten unscripted 'Requires: early'
	json 1 check-repos --repo repo --prjconf prjconf
	same "$(statuses)" $'ignoring ok\nobs-only unresolvable\nrefusing unresolvable\nscripted unresolvable\nunscripted ok'
	same "$(field '.cells[1].problems[].dependency')" 'gone >= 1'
}

@test "a tie is a warning without a project config, and an error with one" {
	repository repo 'one 1-1 ; provides either' 'two 1-1 ; provides either'
	handwritten a 'BuildRequires: either'
	text 0 check-repos --repo repo
	contains "$output" 'warning: a on alma9 (1 cell)'
	contains "$output" 'Prefer'
	touch prjconf
	json 1 check-repos --repo repo --prjconf prjconf
	same "$(field '.cells[0].problems[].kind')" have-choice
}

@test "each subpackage must install, but not all together" {
	repository repo
	local sub=$'%package one\nSummary: S\nConflicts: a-two\n%description one\n%files one\n%package two\nSummary: S\n'
	AFTER=$sub$'%description two\n%files two' handwritten a
	json 0 check-repos --repo repo
	AFTER=$sub$'Requires: gone\n%description two\n%files two' handwritten a
	json 1 check-repos --repo repo
	same "$(field '.cells[0] | [.status, (.problems[] | .dependency, .chain, .phase)]')" \
		'["uninstallable","gone",["a-two"],"install"]'
}

@test "two cells that build one name are each checked with their own" {
	repository repo
	handwritten first 'Requires: gone'
	sed -i 's/^Name: .*/Name: second/' specs/first.spec
	handwritten second
	json 1 check-repos --repo repo
	same "$(statuses)" $'first uninstallable\nsecond ok'
	same "$(field '.cells[0].warnings[].kind')" duplicate-package
}

@test "a version about to replace a published one is the one that counts, and its victims are named" {
	repository repo 'lib 1.0-5 ; provides libx.so.1()(64bit)' 'pinned 1-1 ; requires lib = 1.0' \
		'linked 1-1 ; requires libx.so.1()(64bit)' 'easy 1-1 ; requires lib'
	VERSION=2.0 handwritten lib
	handwritten old 'BuildRequires: lib < 2'
	text 1 check-repos --repo repo
	contains "$output" $'but the workspace builds 2.0-1,\n  which replaces 1.0-5'
	json 0 check-repos lib --repo repo
	same "$(field '.cells[0].warnings[] | [.kind, .published]')" \
		'["breaks-published",["pinned, which needs lib = 1.0"]]
["known-after-build",["linked, which needs libx.so.1()(64bit)"]]'
	VERSION=0.9 handwritten lib
	json 0 check-repos lib --repo repo
	same "$(field '.cells[0].warnings[0].kind')" downgrade
	handwritten lib
	json 0 check-repos lib --repo repo
	same "$(field '.cells[0].warnings')" '[]'
}

@test "installed() is fed in dependency order" {
	describe z-first <<-'EOF'
		build_requires: [tool]
		requires: [{if: installed(tool) >= 2, then: helper}]
	EOF
	describe a-second <<-'EOF'
		build_requires: [z-first-ohpc]
		requires: [{if: installed(helper), then: gone}]
	EOF
	repository repo 'tool 1.9-1' 'helper 1-1'
	json 0 check-repos a-second --repo repo
	repository repo 'tool 3:2.10-1' 'helper 1-1'
	json 1 check-repos --repo repo
	same "$(statuses)" $'a-second uninstallable\nz-first ok'
	same "$(field '[.cells[].installed[] | .version, .repository]')" '["1","repo","2.10","repo"]'
}

@test "comparing the version of a package that the build root lacks is not ok" {
	repository repo 'tool 2-1'
	describe a <<<'requires: [{if: installed(tool) >= 2, then: make}]'
	json 1 check-repos --repo repo
	same "$(field '.cells[0] | [.status, .problems[].kind]')" '["unresolvable","not-in-build-root"]'
}

@test "a project config that does not say which distro it is fails the specs that ask" {
	repository repo 'el-only 1-1'
	handwritten asking '%if 0%{?rhel}' 'BuildRequires: el-only' '%endif'
	handwritten harmless '%if 0%{?rhel}' 'Requires: el-only' '%endif'
	describe described <<<'build_requires: [{if: alma, then: el-only}]'
	echo 'Prefer: make' >prjconf
	json 1 check-repos --repo repo --prjconf prjconf
	same "$(statuses)" $'asking unresolvable\ndescribed unresolvable\nharmless ok'
	same "$(field '.cells[0].problems[] | .kind, .fix')" \
		"scheduler-misreads
add '%rhel 9' to a Macros block of prjconf"
	printf '%s\n' Macros: '%rhel 9' '%almalinux 9' :Macros >prjconf
	json 0 check-repos --repo repo --prjconf prjconf
}

@test "two distros share the scheduler's reading only if their configs look alike to the spec" {
	repository repo 'el-only 1-1'
	describe described <<<'build_requires: [{if: el, then: el-only}]'
	workspace 'environments: {own: {repos: repo, prjconf: $distro.prjconf}}'
	printf '%s\n' Macros: '%rhel 9' '%almalinux 9' :Macros >alma9.prjconf
	printf '%s\n' Macros: '%rocky 9' :Macros >rocky9.prjconf
	json 1 check-repos --env own --distro alma9 --distro rocky9
	same "$(field '[.cells[] | "\(.distro) \(.status)"] | unique')" '["alma9 ok","rocky9 unresolvable"]'
}

@test "the scheduler's reading follows %include and the cell's families, and says what to do" {
	repository repo 'tool-gnu14 1-1' 'tool-gnu13 1-1'
	describe described <<<$'level: compiler\nbuild_requires: ["tool-%{compiler_family}"]'
	printf '%s\n' '%global tool make' 'BuildRequires: bash' >specs/common.inc
	handwritten including '%include %{_sourcedir}/common.inc' 'BuildRequires: %{tool}'
	handwritten newer '%bcond docs 1' '%if %{with docs}' 'BuildRequires: make' '%endif'
	handwritten shell 'BuildRequires: %(echo make)'
	handwritten unbuilt 'ExclusiveArch: %{_arch}'
	touch prjconf
	json 1 check-repos --repo repo --prjconf prjconf
	same "$(field '.cells[] | [.package, .status, (.problems + .warnings)[].kind] | join(" ")')" \
		'described ok
described ok
including ok
newer ok scheduler-misreads
shell unresolvable scheduler-misreads
unbuilt unresolvable scheduler-misreads'
	text 1 check-repos shell --repo repo --prjconf prjconf
	contains "$output" $'it would leave out make, and ask for MACRO\n  so nothing provides MACRO\n  fix: '
	text 0 check-repos shell --repo repo
	contains "$output" $'warning: shell on alma9 (1 cell)\n  OBS\'s scheduler runs no shell'
}

@test "Keep spares a package its own subpackages only once they are published" {
	repository repo 'user 1-1 ; requires self-doc'
	AFTER=$'%package doc\nSummary: S\n%description doc\n%files doc' handwritten self 'BuildRequires: user'
	echo 'Keep: bash' >prjconf
	json 1 check-repos --repo repo --prjconf prjconf
	same "$(field '.cells[0].problems[].kind')" cycle
	repository repo 'user 1-1 ; requires self-doc' 'self-doc 0.9-1'
	json 0 check-repos --repo repo --prjconf prjconf
	same "$(field '.cells[0].warnings')" '[]'
}

@test "what only a sibling's build can provide is not guessed, and the report says so" {
	repository repo
	AFTER=$'/opt/lib\n/usr/bin/lib-*' handwritten lib
	handwritten a 'BuildRequires: pkgconfig(lib)'
	handwritten b 'Requires: /opt/lib/bin/tool /usr/bin/lib-config /opt/library'
	handwritten c 'Requires: lib = 1.0-1'
	json 1 check-repos --repo repo
	same "$(field '.cells[] | (.problems + .warnings)[] | "\(.dependency): \(.fix)"' | cut -d: -f1,2)" \
		'pkgconfig(lib): if a package of the workspace is to provide it, say so with a Provides
/opt/lib/bin/tool: ask for lib by name
/opt/library: null
/usr/bin/lib-config: ask for lib by name
lib = 1.0-1: leave the release out'
}

@test "a repository for another architecture is pointed out" {
	repository repo
	handwritten a 'BuildRequires: make'
	text 1 check-repos --repo repo --arch aarch64 --distro alma9 --distro leap15.6
	same "$(grep 'but none' <<<"$stderr")" "note: 'repo' has packages for x86_64, but none for aarch64"
	text 0 check-repos --repo repo
	lacks "$stderr" 'but none'
}

@test "a slip under a sample gets the near name" {
	handwritten a 'BuildRequires: binutils-devl'
	text 1 check-repos --env sample
	contains "$output" $'did you mean \'binutils-devel\'?\n  fix: check in a real environment'
}

@test "%generate_buildrequires limits the verdict" {
	repository repo
	AFTER=$'%generate_buildrequires\necho gone' handwritten a
	json 0 check-repos --repo repo
	same "$(field '.cells[0].warnings[].kind')" known-after-build
}

@test "one reason is told once, across packages, families and chains" {
	repository repo 'middle 1-1 ; requires gone'
	describe a <<<$'level: compiler\nbuild_requires: ["lost-%{compiler_family}"]'
	handwritten b 'BuildRequires: gone'
	handwritten c 'BuildRequires: middle'
	text 1 check-repos --repo repo
	same "$(grep -c ^error: <<<"$output")" 2
	contains "$output" $'error: a is unresolvable on alma9 (2 cells)\n  needs lost-<compiler>\n'
	contains "$output" $'error: b and c are unresolvable on alma9 (2 cells)\n  needs gone\n'
	contains "$output" 'through other packages'
}

@test "JUnit and markdown carry awkward text as text" {
	repository repo
	local awkward='<b>&amp; "q" ``` | *x* ]]> [l](u)'
	handwritten bad "Nonsense $awkward"$'\033[31m'
	handwritten fine_one
	handwritten off 'ExcludeArch: x86_64'
	text 1 check-repos --repo repo --format junit
	run -0 python3 -c '
import sys, xml.etree.ElementTree as tree
root = tree.fromstring(sys.argv[1])
print(*(root.get(key) for key in ("tests", "failures", "skipped")))
print(root.find("*/testcase[failure]").get("name"), root.findtext(".//failure"))' "$output"
	same "$output" "3 1 1
bad on alma9/x86_64 specs/bad.spec:6: Unknown tag: Nonsense $awkward\\x1b[31m"

	text 1 check-repos --repo repo --format markdown
	contains "$output" $'| package | alma9 x86_64 |\n|---|---|\n| bad | **broken** |\n| fine_one | ok |'
	contains "$output" $'````\nerror: bad is broken'
	contains "$output" "$awkward\\x1b[31m"$'\n````'
}

@test "seeded awkward text comes back whole from JSON, JUnit and markdown" {
	repository repo
	run -0 "$ROOT/tests/lib/report-prose" "$OHPCGEN" "${PROSE_SEED:-1}" "${PROSE_COUNT:-30}"
	contains "$output" 'came back whole'
}

@test "what cannot be done is exit status 2, with no verdict" {
	handwritten a
	text 2 check-repos --repo nowhere
	same "$output" ''
	repository repo
	text 2 check-repos --repo repo --install-env nonesuch
	contains "$stderr" nonesuch
	describe b <<<'nonsense: 1'
	text 2 check-repos a --repo repo
	contains "$stderr" 'b.yaml:1:1'
}
