#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/checkout.bash
source "$ROOT/tests/lib/checkout.bash"

MATRIX='matrix: {distros: [leap15.5, alma9], compilers: [gnu13, gnu14], mpis: mpich}'

# fields NAME...: those of each row.
fields() {
	ohpcgen list --json | json "[' '.join(str(p[k]) for k in '$*'.split()) for p in d['packages']]"
}

@test "each variant has a row, with the targets that it is built for" {
	echo "$MATRIX" >ohpcgen.yaml
	describe foo <<-'E'
		version: 8.10
		url: https://user:secret@example.org/{{major}}/
		level: compiler
		only: el and arch == x86_64
		variants: {pfoo: {level: mpi, only: compiler == gnu14}}
	E
	describe bar </dev/null
	run -0 ohpcgen list
	same "$output" "\
name  version  summary         license  url                     level       compilers    mpis   distros         arches
bar   1.0      The bar sample  MIT      https://example.org/    standalone                      leap15.5 alma9  x86_64 aarch64
foo   8.10     The foo sample  MIT      https://example.org/8/  compiler    gnu13 gnu14         alma9           x86_64
pfoo  8.10     The foo sample  MIT      https://example.org/8/  mpi         gnu14        mpich  leap15.5 alma9  x86_64 aarch64"
	same "$(fields package variant hand_written)" $'bar None False\nfoo None False\nfoo pfoo False'
	same "$(ohpcgen list --distro leap15.5 --json | json "len(d['packages'])")" 2
}

@test "a hand-written spec is listed as rpm reads it, with a row for each version" {
	checkout
	echo "$MATRIX" >ohpcgen.yaml
	component foo compiler <<<$'URL: https://example.org/%{version}\nExclusiveArch: aarch64'
	sed -i 's/^Version:.*/%if 0%{?rhel}\nVersion: 2.0\n%else\n&\n%endif/' components/libs/foo/SPECS/foo.spec
	same "$(fields version summary license url distros arches)" "\
1.0 A sample MIT https://example.org/1.0 ['leap15.5'] ['aarch64']
2.0 A sample MIT https://example.org/2.0 ['alma9'] ['aarch64']"
}

@test "a spec that does not parse keeps its row, and fails the command" {
	checkout
	component bad standalone <<<'Nonsense: 1'
	component good standalone </dev/null
	run -1 --separate-stderr ohpcgen list
	[[ ${lines[1]} == 'bad   ?  '* && ${lines[2]} == 'good  1.0 '* ]]
	contains "${stderr-}" 'bad: its spec does not parse for leap15.5'
}

@test "text stays text in a spreadsheet and in markdown" {
	describe foo <<-'E'
		version: 8.10
		summary: '=SUM(1,2) "a|b" <i>ü</i>'
		license: '@x'
	E
	ohpcgen list --format csv >table.csv
	same "$(python3 -c 'import csv; print(*list(csv.reader(open("table.csv")))[1][:4], sep="\n")')" "\
foo
'8.10
'=SUM(1,2) \"a|b\" <i>ü</i>
'@x"
	run -0 ohpcgen list --format markdown
	same "${lines[1]}" '|---|---|---|---|---|---|---|---|---|---|'
	contains "${lines[2]}" '| foo | 8.10 | \=SUM\(1,2\) "a\|b" \<i\>ü\</i\> | \@x |'
}
