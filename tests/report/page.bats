#!/usr/bin/env bats
# `--format html`. status/status.bats has the page of `status`.
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

# page STATUS FILE COMMAND ARGUMENT...: expects that exit status.
page() {
	local status=0
	ohpcgen "${@:3}" --repo "$PWD/repo" --format html >"$2" || status=$?
	same "$status" "$1"
}

# text_at FILE XPATH: as it is without the script.
text_at() {
	xmllint --html --xpath "normalize-space($2)" "$1" 2>/dev/null
}

verdict() {
	text_at "$1" 'concat(//h1/@data-outcome, " ", //h1)'
}

@test "the manual's example makes a page" {
	rm -r ohpcgen.yaml specs
	follow docs/page.md
	same "$(text_at report.html //h3)" 'scorep is uninstallable on leap15.5 (10 cells)'
	contains "$(text_at report.html //header)" 'installing in sample (a made-up sample)'
}

@test "the heading follows the exit status, also when every cell is ok" {
	repository repo
	handwritten early '%if 0%{?rhel_version}' 'BuildRequires: make' '%endif'
	page 0 page.html check
	same "$(verdict page.html)" 'passed ✓ No problems found'
	contains "$(text_at page.html '//details[not(@open)]')" '[obs-only-macro]'
	page 1 page.html check --strict
	same "$(verdict page.html)" 'failed ✕ Problems found by lint'
	contains "$(text_at page.html '//details[@open]')" '[obs-only-macro]'
	VERSION=1.0rc1 handwritten early
	page 1 page.html check
	same "$(verdict page.html)" 'failed ✕ Problems found by lint'
	contains "$(text_at page.html '//section/ul/li')" 'error specs/early.spec:2'
	page 0 page.html check-repos
	handwritten early 'BuildRequires: absent'
	page 1 page.html check-repos
	same "$(verdict page.html)" 'failed ✕ Problems found'
}

@test "what the revision of --changed has too is shown, but not as new and not as good" {
	repository repo 'lower 2.0-1'
	VERSION=1.0rc1 handwritten old 'BuildRequires: absent'
	git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm first
	handwritten lower
	page 0 page.html check --changed HEAD
	same "$("$ROOT/tests/lib/browse-page" read page.html | jq -c '[.cells[] | .mark, .status]')" \
		'["=","unresolvable, known","✓!","ok, with a warning"]'
	same "$(verdict page.html)" 'pending ✓ No new problems'
	contains "$(text_at page.html '//*[@id="causes"]/details')" '1 that HEAD has too old is unresolvable'
	contains "$(text_at page.html '//*[@id="findings"]/details')" '[prerelease-version]'
}

@test "a cause outside the grid is told, with what it takes down" {
	repository repo
	handwritten base 'BuildRequires: absent'
	handwritten user 'BuildRequires: base'
	page 1 page.html check user
	contains "$(text_at page.html //article)" 'base is unresolvable on alma9 (1 cell) needs absent'
	contains "$(text_at page.html //article)" 'so user cannot be built (1 cell)'
}

@test "in a browser, it has the cells of the JSON, and can be filtered and read by keyboard" {
	repository repo 'mpich-gnu14-ohpc 4-1' 'mpich-gnu13-ohpc 4-1'
	sed -i 's/\[alma9\]/[alma9, rocky9]/' ohpcgen.yaml
	describe app <<<$'level: mpi\nuses: [base]'
	describe base <<<$'level: compiler\nbuild_requires: [{if: compiler == gnu13, then: absent}]'
	describe ancient </dev/null
	handwritten elsewhere 'ExclusiveArch: aarch64'
	handwritten runs-on 'Requires: absent'
	handwritten typo 'BuildRequirez: make'
	AFTER='%{dir} /usr/share/doomed' handwritten doomed
	VERSION=1.0rc1 handwritten early
	page 1 page.html check
	ohpcgen check --repo repo --json >report.json || true
	"$ROOT/tests/lib/browse-page" use page.html report.json
}

@test "users' text stays text" {
	local text=$'</script><!-- <script>document.title="ran"</script> <img src=x> "\' &amp; {{data}} $all \x01 \xff.'
	repository repo
	handwritten '<i>"&amp;' 'BuildRequires: <b>absent</b>'
	sed -i 's/^Name: .*/Name: odd/' specs/*.spec
	handwritten typo "Nonsense $text"
	VERSION=1.0rc1 handwritten 'x" onclick="<u>'
	sed -i 's/^Name: x.*/Name: early/' specs/x*.spec
	page 1 page.html check
	iconv -f utf-8 -t utf-8 page.html >/dev/null
	"$ROOT/tests/lib/browse-page" read page.html >seen.json
	same "$(jq -r '.cells[].row' seen.json | LC_ALL=C sort)" $'<i>"&amp;\ntypo\nx" onclick="<u>'
	text=${text/$'\x01 \xff'/'\x01 �'}
	contains "$(jq -r '.cells[] | select(.row == "typo").reason' seen.json)" "$text"
	contains "$(jq -r .causes seen.json)" "$text"
	contains "$(jq -r .causes seen.json)" '<i>"&amp; is '
	contains "$(jq -r '.cells[] | select(.row[:1] == "x").findings' seen.json)" 'specs/x" onclick="<u>.spec:2'
}

@test "a change to the page's looks is in no package's lock, so it rebuilds nothing" {
	describe tool </dev/null
	ohpcgen spec --lock -o before
	mkdir -p templates/page
	echo 'body { color: teal }' >templates/page/style.css
	ohpcgen spec --lock -o after
	cmp {before,after}/tool/ohpcgen.lock
}

@test "a workspace's own templates are used, whatever their line ends, and a mistake in one is named" {
	repository repo
	handwritten fine
	mkdir -p templates/page
	echo '<h1>Our stack, {{totals}}</h1>' >templates/page/verdict.html
	sed 's/$/\r/' "$ROOT/templates/page/script.js" >templates/page/script.js
	page 0 page.html check
	same "$("$ROOT/tests/lib/browse-page" read page.html | jq -c '[.heading, .cells[].status]')" \
		'["Our stack, 1 cell: 1 ok","ok"]'
	echo '{{total}}' >templates/page/verdict.html
	text 2 check --repo repo --format html
	same "$output" ''
	contains "$stderr" "templates/page/verdict.html:1: error: unknown name 'total'"
}
