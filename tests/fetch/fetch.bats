#!/usr/bin/env bats
# shellcheck source=../lib/sources.bash
source "$BATS_TEST_DIRNAME/../lib/sources.bash"

ZEROS=0000000000000000000000000000000000000000000000000000000000000000

# source_of NAME FIELD...: a package with one source.
source_of() {
	describe "$1" < <(
		printf 'sources:\n  - %s\n' "$2"
		printf '    %s\n' "${@:3}"
	)
}

@test "a source is downloaded once, and kept under its checksum" {
	serve
	release foo-1.0
	source_of foo "url: $URL/foo-{{version}}.tar.gz" "sha256: $(sum foo-1.0.tar.gz)"
	run -0 ohpcgen fetch foo
	same "$output" 'fetched  foo: foo-1.0.tar.gz'
	same "$(cached_files)" "v1/sha256/$(sum foo-1.0.tar.gz)"

	source_of bar "url: $URL/elsewhere.tar.gz" "sha256: $(sum foo-1.0.tar.gz | tr a-f A-F)"
	run -0 ohpcgen fetch --json
	same "$(jq -c '[.sources[] | [.package, .status, .verified]]' <<<"$output")" \
		'[["bar","cached",true],["foo","cached",true]]'
	same "$(requests)" /foo-1.0.tar.gz
}

@test "downloads run side by side, and variants share one" {
	serve
	release foo-1.0
	release bar-1.0
	source_of foo "url: $URL/together/foo-1.0.tar.gz"
	source_of bar "url: $URL/together/bar-1.0.tar.gz"
	echo 'variants: {pbar: {level: mpi}}' >>specs/bar.yaml
	run -0 ohpcgen fetch
	same "$(requests | sort)" $'/together/bar-1.0.tar.gz\n/together/foo-1.0.tar.gz'
	contains "$output" 'pbar: bar-1.0.tar.gz'
}

@test "a mismatch shows both sums, keeps nothing, and lets the others go on" {
	release foo-1.0
	release bar-1.0
	source_of foo "url: $URL/foo-1.0.tar.gz" "sha256: $ZEROS"
	source_of bar "url: $URL/bar-1.0.tar.gz" "sha256: $(sum bar-1.0.tar.gz)"
	run -1 ohpcgen fetch -o out
	contains "$output" "expected $ZEROS"
	contains "$output" "received $(sum foo-1.0.tar.gz)"
	same "$(cached_files)" "v1/sha256/$(sum bar-1.0.tar.gz)"
	same "$(find out -type f)" out/bar/bar-1.0.tar.gz
}

@test "an error page is never stored, whatever its status" {
	serve
	for fault in 'missing:status 404' 'page:a web page' 'excuse:not an archive' 'empty:is empty'; do
		source_of foo "url: $URL/${fault%%:*}/foo-1.0.tar.gz"
		run -2 ohpcgen fetch foo
		contains "$output" "${fault#*:}"
		same "$(cached_files)" ''
	done
}

@test "an archive that is cut short is asked for again, then elsewhere, and never stored" {
	serve
	release foo-1.0
	source_of foo "url: $URL/cut-9/foo-1.0.tar.gz"
	run -2 ohpcgen fetch
	contains "$output" "$URL/cut-9/foo-1.0.tar.gz is cut short or damaged"
	source_of foo "url: $URL/cut-9/foo-1.0.tar.gz" "sha256: $(sum foo-1.0.tar.gz)"
	run -2 ohpcgen fetch
	contains "$output" 'is cut short'
	same "$(cached_files)" ''

	local fields
	for fields in "url: $URL/cut-1/foo-1.0.tar.gz" \
		"{url: $URL/cut-99/foo-1.0.tar.gz, mirrors: $URL/cut-0/foo-1.0.tar.gz}"; do
		source_of foo "$fields"
		run -0 ohpcgen fetch --json
		same "$(jq -r '.sources[0].sha256' <<<"$output")" "$(sum foo-1.0.tar.gz)"
	done
	same "$(requests | grep -c cut-0)" 1
}

@test "any other file that comes with no length must come twice alike" {
	serve
	seq 999 >"$SITE/notes.txt"
	local fault
	for fault in cut-0:2 cut-1:3 chunked:1; do
		source_of foo "url: $URL/${fault%:*}/notes.txt"
		run -0 ohpcgen fetch --json
		same "$(jq -r '.sources[0].sha256' <<<"$output")" "$(sum notes.txt)"
		same "$(requests | grep -c "${fault%:*}")" "${fault#*:}"
	done
	source_of foo "url: $URL/shrinking/notes.txt"
	run -2 ohpcgen fetch
	contains "$output" 'may be cut short: it states no length'
}

@test "mirrors are tried in order, past every kind of failure" {
	serve
	release foo-1.0
	release other-1.0
	source_of foo 'url: http://127.0.0.1:1/foo-1.0.tar.gz' "sha256: $(sum foo-1.0.tar.gz)" \
		"mirrors: [$URL/page/f, $URL/gone, $URL/other-1.0.tar.gz, '$URL/foo-{{version}}.tar.gz']"
	run -0 ohpcgen fetch --json
	same "$(jq -r '.sources[0].origin' <<<"$output")" "$URL/foo-1.0.tar.gz"
	same "$(requests)" $'/page/f\n/gone\n/other-1.0.tar.gz\n/foo-1.0.tar.gz'
}

@test "a release candidate served under the release's name is saved under its own" {
	release ucx-1.5.0
	describe ucx <<-E
		version: 1.5.0rc1
		sources:
		  - url: $URL/ucx-{{release_version}}.tar.gz
		    file: ucx-{{version}}.tar.gz
		    sha256: $(sum ucx-1.5.0.tar.gz)
	E
	run -0 ohpcgen fetch -o 'out dir'
	cmp 'out dir/ucx/ucx-1.5.0rc1.tar.gz' "$SITE/ucx-1.5.0.tar.gz"
}

@test "a source without a checksum says so, and is got again only with --no-cache" {
	release foo-1.0
	first=$(sum foo-1.0.tar.gz)
	source_of foo "url: $URL/foo-1.0.tar.gz"
	run -0 ohpcgen fetch
	contains "$output" "not verified; its sha256 is $first"
	release foo-1.0 'NEWS=replaced'
	run -0 ohpcgen fetch
	contains "$output" "$first"
	run -0 ohpcgen fetch --no-cache
	contains "$output" "$(sum foo-1.0.tar.gz)"
}

@test "a damaged copy in the cache is replaced" {
	release foo-1.0
	source_of foo "url: $URL/foo-1.0.tar.gz" "sha256: $(sum foo-1.0.tar.gz)"
	ohpcgen fetch
	echo rot >>"$XDG_CACHE_HOME/ohpcgen/sources/$(cached_files)"
	run -0 ohpcgen fetch -o out
	contains "$output" 'is damaged'
	cmp out/foo/foo-1.0.tar.gz "$SITE/foo-1.0.tar.gz"
}

@test "--offline asks no server, and --mirror may be a folder" {
	serve
	release foo-1.0
	source_of foo "url: $URL/foo-1.0.tar.gz" "sha256: $(sum foo-1.0.tar.gz)"
	run -2 ohpcgen fetch --offline
	contains "$output" 'not in the cache'
	run -0 ohpcgen fetch --offline --mirror ../site
	run -0 ohpcgen fetch --offline
	same "$(requests)" ''
}

@test "ending a download leaves no partial file" {
	serve
	source_of foo "url: $URL/stall/foo-1.0.tar.gz"
	"$OHPCGEN" fetch 3>&- &
	pid=$!
	until [[ $(requests) ]]; do sleep 0.05; done
	kill "$pid"
	wait "$pid" || ended=$?
	same "$ended" 143
	same "$(cached_files)" ''
}

# Starts a fetch that stalls halfway, as $pid, and waits for its partial file.
start_stalled_fetch() {
	serve
	release bar-1.0
	source_of bar "url: $URL/bar-1.0.tar.gz"
	source_of foo "url: $URL/stall/foo-1.0.tar.gz"
	"$OHPCGEN" fetch foo 3>&- &
	pid=$!
	until [[ $(cached_files) == *.part* ]]; do sleep 0.05; done
}

@test "what a killed download leaves is removed by the next, and a running one is left alone" {
	start_stalled_fetch
	run -0 ohpcgen fetch bar
	local meanwhile
	meanwhile=$(cached_files)
	kill -KILL "$pid"
	wait "$pid" || true
	contains "$meanwhile" incoming/
	contains "$(cached_files)" incoming/
	run -0 ohpcgen fetch bar --no-cache
	lacks "$(cached_files)" incoming/
}

@test "abandoned parts go from every folder that is written to, and nothing else does" {
	release foo-1.0
	source_of foo "url: $URL/foo-1.0.tar.gz"
	local here cache=$XDG_CACHE_HOME/ohpcgen/sources/v1
	here=$(cut -c-8 /proc/sys/kernel/random/boot_id)
	local folders=("tmp/ohpcgen-temp-$here-abcdef" tmp/ohpcgen-temp-00000000-oldone "$cache/incoming/ohpcgen-oldone")
	local files=({out/foo,rendered/foo,"$cache/addresses"}/".part-ohpcgen-$here-abcdef")
	local others=(tmp/ohpcgen-{backup,temp-notes,temp-00000000-recent} "$cache/incoming/ohpcgen-recent")
	mkdir -p "${folders[@]/%//inner}" "${files[@]%/*}" "${others[@]}" mine/kept
	ln -s "$PWD/mine" "tmp/ohpcgen-temp-$here-linked"
	touch "${files[@]}"
	touch -d '8 days ago' "${folders[@]:1}" "${others[@]::2}"
	ohpcgen fetch -o out
	ohpcgen spec -o rendered
	TMPDIR=$PWD/tmp ohpcgen query --distro alma9
	same "$(ls -d "${folders[@]}" "${files[@]}" 2>/dev/null)" ''
	ls -d "${others[@]}" mine/kept
}

@test "a hand-written spec's addresses come from rpm, for every cell" {
	serve
	release foo-2-x86_64
	release foo-2-aarch64
	write_files . 'ohpcgen.yaml=format: 1' 'specs/foo/here.txt=text'
	cat >specs/foo/foo.spec <<-E
		Name: foo
		Version: 2
		Release: 1
		Summary: A sample
		License: MIT
		Source0: $URL/foo-%{version}-%{_target_cpu}.tar.gz#/%{_target_cpu}.tar.gz
		Source1: $URL/here.txt
		%description
		%files
	E
	run -0 ohpcgen fetch specs/foo/foo.spec -o out
	same "$(ls out/foo)" $'aarch64.tar.gz\nx86_64.tar.gz'
	lacks "$(requests)" here.txt

	write_files . 'specs/bad/bad.spec=Nonsense'
	run -1 ohpcgen fetch specs/{bad/bad,foo/foo}.spec
	contains "$output" "the spec of 'bad' does not parse"
	contains "$output" 'cached   foo: x86_64.tar.gz'
}

# A repository with all that an archive has to carry.
awkward_repository() {
	write_files "$SITE/foo" "$(printf 'long-name-%.0s' {1..12})/file=far down" 'grüße.txt=ü' \
		'run=#!/bin/sh' '.hidden=dot' 'a/b=1' 'a.b=2' 'with space=3' \
		'.gitattributes=*.txt text eol=crlf\nrun export-ignore'
	ln -s a/b "$SITE/foo/link"
	ln -s "$(printf 'far/%.0s' {1..40})" "$SITE/foo/long-link"
	: >"$SITE/foo/empty"
	commit foo >/dev/null
	git -C "$SITE/foo" tag -a -m Release v1.0
}

@test "a git archive has the same bytes whatever the umask, locale, zone and git settings" {
	awkward_repository
	source_of foo "git: $URL/foo" 'tag: v{{version}}'
	LC_ALL=C ohpcgen fetch -o one
	git config --global core.autocrlf true
	git config --global core.symlinks false
	git config --global tar.umask 077
	(umask 077 && LC_ALL=C.UTF-8 TZ=Asia/Tokyo GIT_DIR=/nowhere ohpcgen fetch --no-cache -o two)
	cmp {one,two}/foo/foo-git-v1.0.tar.xz
	# Descriptions hold such sums, so these two can never change.
	same "$(sum one/foo/foo-git-v1.0.tar.xz)" 194fe8d234606592a2fc739089dfb0336bace3e7427171aea997bbbed14a3e32
	source_of foo "git: $URL/foo" 'tag: v1.0' 'file: foo.tar'
	ohpcgen fetch -o one
	same "$(sum one/foo/foo.tar)" 17d32920f178162d823d52692771baf8657d503ba7501e33d7f2f18416612930
	xz -6 -T1 <one/foo/foo.tar | cmp - one/foo/foo-git-v1.0.tar.xz

	tar -xf one/foo/foo.tar
	diff -r --no-dereference --exclude .git foo-1.0 "$SITE/foo"
	same "$(TZ=UTC tar -tvf one/foo/foo.tar foo-1.0/run | tr -s ' ')" \
		'-rwxr-xr-x 0/0 10 2024-10-21 12:00 foo-1.0/run'
}

@test "submodules are included, nested and by relative address, at the recorded commits" {
	commit inner 'inner.c=first' >/dev/null
	for pair in middle:inner foo:middle; do
		commit "${pair%:*}" 'README=text' >/dev/null
		git -C "$SITE/${pair%:*}" -c protocol.file.allow=always submodule add -q "../${pair#*:}" \
			"lib/${pair#*:}"
		id=$(commit "${pair%:*}")
	done
	commit inner 'inner.c=later' >/dev/null
	source_of foo "git: $URL/foo" "commit: $id" 'submodules: true' 'file: foo.tar'
	run -0 ohpcgen fetch -o out
	same "$(tar -xOf out/foo/foo.tar foo-1.0/lib/middle/lib/inner/inner.c)" first
	lacks "$(tar -tf out/foo/foo.tar)" /.git/

	source_of foo "git: $URL/foo" "commit: $id" 'file: foo.tar'
	run -0 ohpcgen fetch -o out
	contains "$output" "submodule 'lib/middle' is left empty"
	lacks "$(tar -tf out/foo/foo.tar)" inner
}

@test "a server that hands out no single commit gives the same archive" {
	id=$(commit foo 'a=1')
	commit foo 'a=2' >/dev/null
	git -C "$SITE/foo" update-server-info
	source_of foo "git: $URL/foo" "commit: $id" 'file: foo.tar'
	ohpcgen fetch -o out
	serve
	source_of foo "git: $URL/foo/.git" "commit: $id" 'file: foo.tar' "sha256: $(sum out/foo/foo.tar)"
	run -0 ohpcgen fetch --no-cache
	contains "$(requests)" /foo/.git/info/refs
}

@test "a missing tag, a branch, a moved tag and a wrong sum are each explained" {
	first=$(commit foo 'a=1')
	second=$(commit foo 'a=2')
	git -C "$SITE/foo" tag v1.0
	source_of foo "git: $URL/foo" 'tag: main'
	run -2 ohpcgen fetch
	contains "$output" "it has no tag 'main'"
	source_of foo "git: $URL/foo" "commit: ${ZEROS:0:39}1"
	run -2 ohpcgen fetch
	contains "$output" 'it has no commit'
	source_of foo "git: $URL/foo" 'tag: v1.0' "commit: $first"
	run -2 ohpcgen fetch
	contains "$output" "'v1.0' is commit $second, not $first"
	source_of foo "git: $URL/foo" 'tag: v1.0' "sha256: $ZEROS"
	run -1 ohpcgen fetch
	contains "$output" "expected $ZEROS"
	same "$(cached_files)" ''
}
