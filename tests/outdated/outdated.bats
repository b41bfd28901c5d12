#!/usr/bin/env bats
# shellcheck source=../lib/sources.bash
source "$BATS_TEST_DIRNAME/../lib/sources.bash"
# shellcheck source=../lib/checkout.bash
source "$ROOT/tests/lib/checkout.bash"

# offer PATH...: empty files on the site.
offer() {
	write_files "$SITE" "${@/%/=}"
}

# tags REPOSITORY TAG...
tags() {
	local id
	id=$(commit "$1" README=)
	printf "create refs/tags/%s $id\n" "${@:2}" | git -C "$SITE/$1" update-ref --stdin
}

# package NAME VERSION SOURCE [LINE...]
package() {
	describe "$1" < <(printf '%s\n' "version: $2" "sources: [$3]" "${@:4}")
}

# at NAME VERSION ADDRESS [LINE...]
at() {
	package "$1" "$2" "{url: '$3', file: $1.tar}" "${@:4}"
}

# verdicts [OPTION...]: a line of name, newest and status for each.
verdicts() {
	ohpcgen outdated --json "$@" 2>/dev/null |
		json "[f\"{p['variant'] or p['package']} {p['newest']} {p['status']}\" for p in d['packages']]"
}

@test "a folder's newest release is found, among pre-releases and other files" {
	serve
	offer pub/foo-{1.9,1.10}.tar.gz pub/foo-1.11.tar.xz pub/foo-{2.0rc1,2.0b2,2.0-beta.1}.tar.gz \
		pub/foo-{3.0-win64.zip,doc-3.0.tar.gz,3.0.tar.gz.sig,20120503.tar.gz} pub/foobar-4.0.tar.gz \
		pub/bar_{1_81_0,1_82_0}.tar.gz pub/baz-{1.1,1.2,1.2.0}.tar.gz
	at foo 1.9 "$URL/pub/foo-{{version}}.tar.gz" 'variants: {foo2: {level: compiler}}'
	at bar 1.81.0 "$URL/pub/bar_{{version_underscores}}.tar.gz"
	at baz 1.2 "$URL/pub/baz-{{version}}.tar.gz"
	describe own </dev/null
	run -1 ohpcgen outdated
	same "$output" "\
name  version  newest  status    reason
bar   1.81.0   1.82.0  outdated
baz   1.2      1.2.0   current
foo   1.9      1.11    outdated
own   1.0              skipped   it has no source to download
2 outdated, 0 unknown, 1 current, 1 skipped"
	same "$(requests)" /pub/
	run -0 ohpcgen outdated baz own
}

@test "folders named after a series or a version are entered" {
	serve
	offer hwloc/v2.9/hwloc-2.9.3.tar.gz hwloc/v2.11/hwloc-2.11.{1,2}.tar.gz \
		hwloc/v3.0/hwloc-3.0.0rc1.tar.gz R-4/R-4.4.1.tar.gz R-5/R-5.0.0.tar.gz \
		h5/hdf5-1.14/hdf5-1.14.0/src/hdf5-1.14.0.tar.gz h5/hdf5-2.0/hdf5-2.0.1/src/hdf5-2.0.1.tar.gz \
		py/3.1.0/py-3.1.0.tgz py/3.2.0/py-3.2.0a1.tgz mv2/mvapich2-2.3.7.tar.gz mv3/mvapich2-3.0.tar.gz
	at hwloc 2.9.3 "$URL/hwloc/v{{major_minor}}/hwloc-{{version}}.tar.gz"
	at hdf5 1.14.0 "$URL/h5/hdf5-1.14/hdf5-{{version}}/src/hdf5-{{version}}.tar.gz"
	at mvapich2 2.3.7 "$URL/mv2/mvapich2-{{version}}.tar.gz"
	at py 3.1.0 "$URL/py/{{version}}/py-{{version}}.tgz"
	at R 4.4.1 "$URL/R-4/R-{{version}}.tar.gz"
	same "$(verdicts)" "\
hdf5 2.0.1 outdated
hwloc 2.11.2 outdated
mvapich2 2.3.7 current
py 3.1.0 current
R 5.0.0 outdated"
}

@test "a forge's archive leads to the repository's tags" {
	serve
	for host in github.com gitlab.example.org; do
		git config --global --add "url.$URL/git/.insteadOf" "https://$host/"
	done
	tags o/a.git v1.0 v1.2 v2.0-rc1 vendor/zlib-9.0 nightly
	tags o/hdf5.git hdf5-1_12_0 hdf5_1.14.5 2.0.0
	tags o/t.git trilinos-release-{13-4-0,16-0-0}
	at a1 1.0 'https://github.com/o/a/archive/v{{version}}.tar.gz'
	at a2 1.2 'https://github.com/o/a/archive/refs/tags/v{{version}}.tar.gz'
	at a3 1.0 'https://github.com/o/a/releases/download/v{{version}}/a-{{version}}.tar.bz2'
	at a4 1.0 'https://gitlab.example.org/o/a/-/archive/v{{version}}/a-v{{version}}.tar.gz'
	at a5 2.0rc1 'https://github.com/o/a/archive/v2.0-rc1.tar.gz' 'upstream: {match: "^v(.*)"}'
	package a6 1.0 "{git: '$URL/git/o/a.git', tag: 'v{{version}}'}"
	at gone 1.0 'https://github.com/o/gone/archive/v{{version}}.tar.gz'
	at hash 1.0 'https://github.com/o/a/archive/58097d9.tar.gz'
	at hdf5 1.14.5 'https://github.com/o/hdf5/archive/hdf5_{{version}}.tar.gz'
	at trilinos 13.4.0 'https://github.com/o/t/archive/trilinos-release-13-4-0.tar.gz'
	same "$(verdicts)" "\
a1 1.2 outdated
a2 1.2 current
a3 1.2 outdated
a4 1.2 outdated
a5 1.2 current
a6 1.2 outdated
gone None unknown
hash None unknown
hdf5 2.0.0 outdated
trilinos 16.0.0 outdated"
}

@test "PyPI's index is read without the files that were yanked" {
	serve
	export PIP_INDEX_URL=$URL/simple/
	mkdir -p "$SITE/simple/easy-blocks"
	cat >"$SITE/simple/easy-blocks/index.html" <<-'E'
		<a href="../../p/Easy-Blocks-4.9.tar.gz#sha256=00">Easy-Blocks-4.9.tar.gz</a>
		<a data-requires-python=">=3.6" href="../../p/easy_blocks-4.10.post1.tar.gz#sha256=00">x</a>
		<a href="../../p/easy_blocks-5.0.tar.gz#sha256=00" data-yanked="">x</a>
		<a href="../../p/easy_blocks-5.1.dev0.tar.gz">x</a>
		<a href="../../p/easy_blocks-5.1a1-py3-none-any.whl">x</a>
	E
	at a 4.9 'https://pypi.io/packages/source/e/Easy-Blocks/Easy-Blocks-{{version}}.tar.gz'
	at b 4.9 'https://files.pythonhosted.org/packages/ab/cd/ef/easy_blocks-{{version}}.tar.gz'
	at c 4.10.post1 "$URL/c.tar.gz" 'upstream: {pypi: easy.blocks}'
	same "$(verdicts)" $'a 4.10.post1 outdated\nb 4.10.post1 outdated\nc 4.10.post1 current'
}

@test "what cannot be told is never current" {
	serve
	offer old/a-0.9.tar.gz f/v1.0/f-1.0.tar.gz f/v2.0 g/g-{1.0,2.0.Final}.tar.gz
	at g 1.0 "$URL/g/g-{{version}}.tar.gz"
	at a 1.0 "$URL/old/a-{{version}}.tar.gz"
	at b 1.0 "$URL/missing/b-{{version}}.tar.gz"
	at c 1.0 "$URL/page/c-{{version}}.tar.gz"
	at d 1.0 "http://user:secret@127.0.0.1:1/d-{{version}}.tar.gz"
	at e 1.0 "$URL/download.php?version={{version}}"
	at f 1.0 "$URL/f/v{{version}}/f-{{version}}.tar.gz"
	run -1 ohpcgen outdated
	contains "$output" '0 outdated, 7 unknown, 0 current'
	contains "$output" "'g-2.0.Final.tar.gz' may be a release"
	contains "$output" "$URL/old/ lists neither 1.0 nor a later release"
	contains "$output" "$URL/missing/ answered with status 404"
	lacks "$output$(ohpcgen outdated --json 2>&1)" secret
}

@test "a later release that the usual names or a stale limit would hide is not passed over" {
	serve
	offer a/v1.0/a-1.0.tar.gz a/v2.0/a-source-2.0.tar.gz b/1.0/b-1.0.tar.gz b/2.0-GA/b-2.0.tar.gz \
		c-{4.1,5.0,5.1}.tar.gz d-{4.1,5.0rc1}.tar.gz
	at a 1.0 "$URL/a/v{{version}}/a-{{version}}.tar.gz"
	at b 1.0 "$URL/b/{{version}}/b-{{version}}.tar.gz"
	at c 5.0 "$URL/c-{{version}}.tar.gz" 'upstream: {versions: "< 5"}'
	at d 5.0rc1 "$URL/d-{{version}}.tar.gz" 'upstream: {versions: ">= 5"}'
	run -1 ohpcgen outdated
	contains "$output" '0 outdated, 3 unknown, 1 current'
	contains "$output" "'$URL/a/v2.0/' may be a release"
	contains "$output" "'2.0-GA' may be a release"
	contains "$output" "its own version is outside '< 5'"
}

@test "upstream says where to look and what counts" {
	serve
	offer pub/foo-{4.1.5,4.1.6,5.0.0}.tar.gz
	echo "<A HREF='get.php?version=1.8'>new</A> <!-- <a href='get.php?version=9'> -->" >"$SITE/news.html"
	tags r.git rel/1.0 rel/1.1 v7
	at a 4.1.5 "$URL/pub/foo-{{version}}.tar.gz" 'upstream: {versions: "< 5"}'
	at b 1.7 "$URL/get.php?version={{version}}" "upstream: {url: '$URL/news.html'}"
	at c 1.0 "$URL/c.tar.gz" "upstream: {git: '$URL/git/r.git', match: '^rel/(.*)'}"
	at d 1.0 "$URL/d.tar.gz" 'upstream: {skip: true}'
	same "$(verdicts)" $'a 4.1.6 outdated\nb 1.8 outdated\nc 1.1 outdated\nd None skipped'

	at d 1.0 "$URL/d.tar.gz" 'upstream: {match: "v.*"}'
	run -2 ohpcgen outdated
	contains "$output" "d.yaml:3:19: error: 'match' takes a regular expression"
	at d 1.0 "$URL/d.tar.gz" "upstream: {pypi: d, url: '$URL/'}"
	run -2 ohpcgen outdated
	contains "$output" 'only one of'
}

@test "a hand-written spec goes by the source that has its version, or by a comment" {
	serve
	checkout
	offer pub/foo-{1.0,1.1,2.0}.tar.gz pub/gmp-{6.2,6.3}.tar.gz
	component a compiler <<<"Source0: $URL/pub/gmp-6.2.tar.gz
Source1: $URL/pub/foo-%{version}.tar.gz#/a.tar.gz"
	component b standalone <<<"# ohpcgen: upstream {versions: '< 2'}
Source0: $URL/pub/foo-%{version}.tar.gz"
	component c standalone <<<'Source0: c-%{version}.tar.gz'
	component d standalone <<<'Nonsense: 1'
	same "$(verdicts)" $'a 2.0 outdated\nb 1.1 outdated\nc None unknown\nd None unknown'
	run ohpcgen lint b
	lacks "$output" 'ohpcgen: waive'

	component b standalone <<<'# ohpcgen: upstream {gti: x}'
	run -2 ohpcgen outdated b
	contains "$output" "b.spec:9:22: error: unknown key 'gti'"
}

@test "requests run side by side, and answers are cached" {
	serve
	offer a/a-1.0.tar.gz b/b-1.0.tar.gz
	at a 1.0 "$URL/together/a/a-{{version}}.tar.gz"
	at b 1.0 "$URL/together/b/b-{{version}}.tar.gz"
	same "$(verdicts --offline)" $'a None unknown\nb None unknown'
	run -0 ohpcgen outdated
	offer a/a-1.1.tar.gz
	run -0 ohpcgen outdated
	run -0 ohpcgen outdated --offline
	contains "$output" 'the cached answers go back to'
	same "$(requests | wc -l)" 2
	same "$(verdicts --no-cache)" $'a 1.1 outdated\nb 1.0 current'
}

@test "a server's rate limit is waited out when it is short, and else ends the asking" {
	serve
	offer a-2.0.tar.gz
	at a 2.0 "$URL/limit-1/a-{{version}}.tar.gz"
	run -0 ohpcgen outdated
	rm specs/a.yaml
	for letter in {a..j}; do
		at "page$letter" 1.0 "$URL/limit-600/page$letter/a-{{version}}.tar.gz"
		package "git$letter" 1.0 "{git: '$URL/limit-600/git$letter', tag: 'v{{version}}'}"
	done
	run -1 ohpcgen outdated
	contains "$output" '20 unknown'
	contains "$output" 'no request in the next 600 seconds'
	same "$(requests | grep -c /page) $(requests | grep -o '/git.' | sort -u | wc -l)" '6 6'
}

@test "a version that is kept beside a later one counts only within a series of its own" {
	serve
	offer foo-{1.0,1.1,2.0,2.1,3.0}.tar.gz
	at foo 3.0 "$URL/foo-{{version}}.tar.gz" \
		'versions: {1.0: {release: 2}, 2.0: {upstream: {versions: "< 3"}}}'
	same "$(verdicts)" $'foo 3.0 current\nfoo-1.0 None skipped\nfoo-2.0 2.1 outdated'
	at foo 2.1 "$URL/foo-{{version}}.tar.gz" 'upstream: {versions: "< 3"}' 'versions: {1.0: }'
	same "$(verdicts)" $'foo 2.1 current\nfoo-1.0 None skipped'
}
