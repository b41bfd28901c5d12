#!/usr/bin/env bats
# shellcheck source=../lib/sources.bash
source "$BATS_TEST_DIRNAME/../lib/sources.bash"

# Two releases of foo, with their sums in OLD and NEW.
releases() {
	release foo-1.0 'a.c=one\ntwo\nthree' 'b.c=bug' 'c.c=old'
	release foo-2.10 'a.c=zero\none\ntwo\nthree' 'b.c=fixed' 'c.c=rewritten'
	OLD=$(sum foo-1.0.tar.gz) NEW=$(sum foo-2.10.tar.gz)
	ADDRESS="$URL/foo-{{version}}.tar.gz"
}

# foo_with LINE...
foo_with() {
	describe foo < <(printf '%s\n' 'sources:' "  - url: $ADDRESS" "    sha256: $OLD" "$@")
}

# make_patch NAME FILE BEFORE AFTER
make_patch() {
	write_files "$BATS_TEST_TMPDIR" "a/$2=$3" "b/$2=$4"
	mkdir -p specs/foo
	(cd "$BATS_TEST_TMPDIR" && diff -u "a/$2" "b/$2") >"specs/foo/$1" || true
}

# refused MESSAGE ARGUMENT...: bump fails, and leaves the description alone.
refused() {
	cp specs/foo.yaml before
	run -2 ohpcgen bump "${@:2}"
	contains "$output" "$1"
	cmp before specs/foo.yaml
}

@test "only the version and the checksum change, however the file was saved" {
	releases
	describe foo <<-E
		# Grüße: 1.0 was good, with $OLD
		description: "Since 1.0,	naïve"
		version:   '1.0'   # not 1.0.1
		sources: [{mirrors: [file:///ü/1.0], url: "$ADDRESS", sha256: "$OLD"}]  # 1.0
	E
	cp specs/foo.yaml plain
	# shellcheck disable=SC2016 # sed's own $
	for style in '' 's/$/\r/' '1s/^/\xef\xbb\xbf/; s/$/  \r/' '1s/^/---\n\n/' '1,2d; 3s/^/\xef\xbb\xbf/'; do
		sed "$style" plain | head -c -1 >specs/foo.yaml
		sed "s/'1.0'/'2.10'/; s/\"$OLD\"/\"$NEW\"/" specs/foo.yaml >expected
		chmod 640 specs/foo.yaml
		run -0 ohpcgen bump foo 2.10
		cmp expected specs/foo.yaml
		same "$(stat -c %a specs/foo.yaml)" 640
	done
	same "$output" "foo 1.0 -> 2.10 (specs/foo.yaml written)
  foo-2.10.tar.gz: sha256 $NEW
nothing else to rebuild"
}

@test "JSON keeps its layout, escapes, byte-order mark and line ends" {
	releases
	write_files . 'ohpcgen.yaml=format: 1' specs/.keep=
	sed '1s/^/\xef\xbb\xbf/; s/$/\r/' >specs/foo.json <<-E
		{"name":"foo","summary":"\\ud83d\\ude00 \\"version\\": ü\\\\",	"version":1,
		  "license": "MIT", "url": "https:\\/\\/example.org", "group": "dev-tools",
		  "level": "standalone", "build": {"system": "script"},
		  "sources": [
		    {
		      "url": "$ADDRESS"
		    }, "$ADDRESS?"
		  ]
		}
	E
	cp "$SITE/foo-2.10.tar.gz" "$SITE/also-2.10.tar.gz"
	sed -i 's/foo\(-{{version}}.tar.gz\)?/also\1/' specs/foo.json
	sed -e 's/"version":1,/"version":"2.10",/' \
		-e "/^      \"url\"/s/\r/,\r\n      \"sha256\": \"$NEW\"\r/" \
		-e "s/}, \(.*\)\r/}, {\"url\": \1, \"sha256\": \"$NEW\"}\r/" specs/foo.json >expected
	run -0 ohpcgen bump foo 2.10
	cmp expected specs/foo.json
}

@test "a missing checksum is added to each way of writing a source" {
	releases
	while IFS='|' read -r before after; do
		describe foo < <(printf '%b\n' "$before")
		run -0 ohpcgen bump foo 2.10
		same "$(sed '/^name: foo/,$d' specs/foo.yaml)" "$(printf '%b' "$after")"
	done <<-E
		sources:\n  - url: $ADDRESS # why\n    unpack: true|sources:\n  - url: $ADDRESS # why\n    sha256: $NEW\n    unpack: true
		sources:\n- $ADDRESS # why|sources:\n- url: $ADDRESS # why\n  sha256: $NEW
		sources: $ADDRESS|sources: {url: "$ADDRESS", sha256: $NEW}
		sources: ['$ADDRESS']|sources: [{url: '$ADDRESS', sha256: $NEW}]
		sources: [{url: '$ADDRESS'}]|sources: [{url: '$ADDRESS', sha256: $NEW}]
		sources:\n  - url: $ADDRESS\n    sha256:|sources:\n  - url: $ADDRESS\n    sha256: $NEW
		sources:\n  sha256:  # later\n  url: $ADDRESS|sources:\n  sha256: $NEW  # later\n  url: $ADDRESS
		sources: [{url: '$ADDRESS', sha256: ''}]|sources: [{url: '$ADDRESS', sha256: $NEW}]
		sources:\n  url: >-\n    $ADDRESS|sources:\n  url: >-\n    $ADDRESS\n  sha256: $NEW
	E
}

@test "the same version fills in what is missing, and overwrites no checksum" {
	releases
	describe foo <<<"sources: [{url: '$ADDRESS'}]"
	run -0 ohpcgen bump foo 1.0
	grep -q "sha256: $OLD" specs/foo.yaml
	release foo-1.0 'NEWS=replaced behind our back'
	run -0 ohpcgen bump foo 1.0
	contains "$output" unchanged
	grep -q "sha256: $OLD" specs/foo.yaml
}

@test "a source whose address stays keeps its checksum, and a mirror of the old file is not asked" {
	releases
	foo_with "    mirrors: [$URL/foo-1.0.tar.gz]" "  - {url: $URL/data.tar.gz, sha256: $OLD}"
	refused 'foo-3.tar.gz' foo 3
	run -0 ohpcgen bump foo 2.10
	same "$(grep -oE '[0-9a-f]{64}' specs/foo.yaml)" "$NEW"$'\n'"$OLD"
}

@test "each patch applies, is already upstream, fails, or is not for this version" {
	releases
	make_patch good.patch a.c 'zero\none\ntwo\nthree' 'zero\none\n2\nthree'
	make_patch on-top.patch a.c 'zero\none\n2\nthree' 'zero\none\nII\nthree'
	make_patch merged.patch b.c bug fixed
	make_patch stale.patch c.c old new
	make_patch early.patch c.c old new
	gzip specs/foo/on-top.patch
	foo_with 'patches: [good.patch, on-top.patch.gz, merged.patch, stale.patch, lost.patch,' \
		"  {file: early.patch, versions: '< 2'}]"
	run -1 ohpcgen bump foo 2.10 --dry-run --json
	same "$(jq -r '.patches[] | "\(.file) \(.status)"' <<<"$output")" 'good.patch applies
on-top.patch.gz applies
merged.patch already-upstream
stale.patch fails
lost.patch fails
early.patch left-out'
	grep -q 'version: 1.0' specs/foo.yaml
	run -1 ohpcgen bump foo 2.10
	contains "$output" $'stale.patch: fails\n    patching file c.c\n    Hunk #1 FAILED at 1.'
	grep -q 'version: 2.10' specs/foo.yaml
}

@test "patches that exclude each other are tried apart, and with no fuzz" {
	releases
	make_patch suse.patch c.c rewritten suse
	make_patch el.patch c.c rewritten el
	make_patch cuda.patch b.c fixed cuda
	foo_with 'switches: {cuda: false}' 'patches:' '  - {if: suse, then: suse.patch, else: el.patch}' \
		'  - {if: with(cuda), then: cuda.patch}'
	run -0 ohpcgen bump foo 2.10 -n
	same "$(grep -c ': applies$' <<<"$output")" 3

	make_patch cuda.patch a.c 'nil\none\ntwo\nthree' 'nil\none\n2\nthree'
	run -1 ohpcgen bump foo 2.10 -n
	contains "$output" 'cuda.patch: fails'
}

@test "a file that a patch adds may be upstream, and a prep of its own leaves patches untried" {
	releases
	write_files specs/foo 'adds.patch=--- /dev/null\n+++ b/b.c\n@@ -0,0 +1 @@\n+fixed'
	foo_with 'patches: adds.patch'
	run -1 ohpcgen bump foo 2.10 -n
	contains "$output" 'adds.patch: already upstream'
	foo_with 'patches: adds.patch' 'build: {system: script, prep: tar xf %SOURCE0}'
	run -0 ohpcgen bump foo 2.10
	contains "$output" $'adds.patch: not tried\n    the description has its own \'prep\''
}

@test "it names the constraints that no longer hold, and what to rebuild in order" {
	releases
	foo_with 'level: compiler'
	describe top <<<$'level: mpi\nuses: [middle]'
	describe middle <<<$'level: compiler\nuses: [foo < 2.9]'
	describe happy <<<$'level: compiler\nuses: [foo >= 1]'
	describe ranged <<<"requires: ['(foo-gnu14-ohpc >= 1 with foo-gnu14-ohpc < 2)']"
	describe hostile <<<'conflicts: [foo-gnu14-ohpc >= 2.10]'
	describe apart </dev/null
	run -1 ohpcgen bump foo 2.10 --json -n
	same "$(jq -r '.broken_constraints[] | "\(.package) \(.kind) \(.dependency)"' <<<"$output")" \
		'hostile conflicts foo-gnu14-ohpc >= 2.10
middle requires foo-gnu14-ohpc < 2.9
ranged requires foo-gnu14-ohpc < 2'
	same "$(jq -c .rebuild <<<"$output")" '["happy","middle","top"]'
	run -1 ohpcgen bump foo 2.10
	contains "$output" 'middle needs foo-gnu14-ohpc < 2.9, but gets 2.10-1'
}

@test "a release candidate keeps upstream's spelling, and does not pass for the release" {
	releases
	release foo-3.0rc1
	foo_with
	describe bar <<<'uses: [foo >= 3.0]'
	run -1 ohpcgen bump foo 3.0rc1
	contains "$output" 'bar needs foo-ohpc >= 3.0, but gets 3.0~rc1-1'
	grep -qx 'version: 3.0rc1' specs/foo.yaml
}

@test "a mistake in another description does not stop it, and is not passed over" {
	releases
	foo_with
	describe bar <<<'colour: red'
	run -1 ohpcgen bump foo 2.10
	contains "$output" 'cannot tell what this means for other packages'
	grep -q 'version: 2.10' specs/foo.yaml
}

@test "when it fails, the file is untouched" {
	serve
	releases
	foo_with
	refused 'status 404' foo 9
	refused 'not a version' foo $'2\nurl: x'
	refused "the version is '2.10'" foo v2.10
	refused 'takes a package and a version' foo
	refused 'no such file' foo 2.10 --from nowhere.tar.gz
	refused 'not in the cache' foo 2.10 --offline
	refused 'names no commit' foo 2.10 --commit "${OLD:0:40}"
	ADDRESS="$URL/page/foo-{{version}}.tar.gz" foo_with
	refused 'a web page' foo 2.10
	ADDRESS=$URL/foo-1.0.tar.gz foo_with
	refused 'put {{version}} in its address' foo 2.10
	make_patch p.patch b.c fixed better
	foo_with 'patches: p.patch' 'source_dir: elsewhere'
	refused "no folder 'elsewhere'" foo 2.10
}

@test "--from takes a local file, which a later fetch finds in the cache" {
	releases
	ADDRESS='http://127.0.0.1:1/foo-{{version}}.tar.gz' foo_with
	run -0 ohpcgen bump foo 2.10 --from ../site/foo-2.10.tar.gz
	contains "$output" 'whether the address serves the same bytes is not known'
	grep -q "$NEW" specs/foo.yaml
	run -0 ohpcgen fetch --offline
}

@test "variants move together, unless one has a version of its own" {
	releases
	foo_with 'variants:' '  pfoo: {level: mpi}' \
		"  foo-old: {version: 1.0, sources: [{url: '$ADDRESS', sha256: $OLD}]}"
	run -0 ohpcgen bump foo 2.10
	same "$(grep -oE '[0-9a-f]{64}' specs/foo.yaml)" "$NEW"$'\n'"$OLD"
	run -0 ohpcgen bump foo-old 2.10
	same "$(grep -c "$NEW" specs/foo.yaml)" 2

	foo_with 'variants: {foo-old: {version: 1.0}}'
	refused "variant 'foo-old' has another version but the same 'sources'" foo 2.10
}

@test "a git tag's commit follows it, and a snapshot takes --commit" {
	first=$(commit foo 'a=1')
	git -C "$SITE/foo" tag v1.0
	second=$(commit foo 'a=2')
	git -C "$SITE/foo" tag v2.0
	describe foo <<<"sources: {git: '$URL/foo', tag: 'v{{version}}', commit: $first}"
	run -0 ohpcgen bump foo 2.0
	grep -q "commit: $second, sha256: " specs/foo.yaml
	run -0 ohpcgen fetch --no-cache

	describe foo <<<"sources: {git: '$URL/foo', commit: $first, date: 2020-01-01}"
	refused 'is a snapshot' foo 2.0
	run -0 ohpcgen bump foo 2.0 --commit "$second"
	grep -q "commit: $second, sha256: .*, date: 2024-10-21" specs/foo.yaml
	run -0 ohpcgen fetch --no-cache
}

@test "a linked description stays a link" {
	releases
	foo_with
	mv specs/foo.yaml real.yaml
	ln -s ../real.yaml specs/foo.yaml
	run -0 ohpcgen bump foo 2.10
	[[ -L specs/foo.yaml ]]
	grep -q 'version: 2.10' real.yaml
}

@test "the installed catalogue is never edited" {
	mkdir data
	cp -r "$ROOT"/{obs,specs,templates} data
	OHPCGEN_DATA_DIR=$PWD/data run -2 ohpcgen bump opari2 9.9
	contains "$output" 'belongs to the installed catalogue'
}

@test "it leaves no first source at the old version, and no other source with a wrong checksum" {
	releases
	describe foo <<<"sources: [{url: '$URL/foo-1.0.tar.gz', file: main.tar.gz}, '$ADDRESS']"
	refused "foo-1.0.tar.gz' stays at version 1.0" foo 2.10
	describe foo <<<"sources: [{url: '$ADDRESS', sha256: &sum $OLD}, {url: '$URL/data.tar.gz', sha256: *sum}]"
	refused "'data.tar.gz' shares its sha256" foo 2.10
}

@test "a JSON checksum that is null is filled in, and the file keeps its owner" {
	releases
	write_files . 'ohpcgen.yaml=format: 1' specs/.keep=
	jq -n --arg url "$ADDRESS" '{name: "foo", version: "1.0", summary: "x", license: "MIT", group: "g",
		url: "https://example.org", level: "standalone", build: {system: "script"},
		sources: [{$url, sha256: null}]}' >specs/foo.json
	sed "s/null/\"$NEW\"/; s/\"1.0\"/\"2.10\"/" specs/foo.json >expected
	((EUID)) || chown 1234:1235 specs/foo.json
	owner=$(stat -c %u:%g specs/foo.json)
	run -0 ohpcgen bump foo 2.10
	cmp expected specs/foo.json
	same "$(stat -c %u:%g specs/foo.json)" "$owner"
}

@test "a release whose folder is renamed is refused, though there is no patch to try" {
	releases
	release Foo-3.0 'a.c=one'
	foo_with
	refused "the source has no folder 'foo-3.0'" foo 3.0 --from "$(find "$BATS_TEST_TMPDIR" -name Foo-3.0.tar.gz)"
}

@test "half an archive is not recorded, for a later source either, nor with --from" {
	serve
	release foo-2.0
	release data-2.0
	describe foo <<<"sources: [{url: '$URL/foo-{{version}}.tar.gz'}, {url: '$URL/cut-9/data-{{version}}.tar.gz'}]"
	cp specs/foo.yaml before
	run -2 ohpcgen bump foo 2.0
	contains "$output" 'data-2.0.tar.gz is cut short or damaged'
	head -c -4 "$SITE/data-2.0.tar.gz" >half
	run -2 ohpcgen bump foo 2.0 --from "$SITE/foo-2.0.tar.gz" --from half
	contains "$output" 'half is cut short or damaged'
	cmp before specs/foo.yaml
}
