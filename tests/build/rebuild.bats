#!/usr/bin/env bats
# What a second build on this machine does: skipping, keeping, resuming.
# shellcheck source=../lib/build.bash
source "$BATS_TEST_DIRNAME/../lib/build.bash"

@test "--deps builds a chain, and later runs build only what a change reaches" {
	tool base
	COMPILE=base tool middle 'uses: base'
	COMPILE=middle tool app 'uses: middle' 'tests: app'
	tool apart
	run -0 build app --deps --install
	same "$(rebuilt)" 'base middle app'
	run -0 build apart --install
	run -0 build app --deps --install
	same "$(rebuilt)" ''
	contains "$output" 'unchanged, installed, 1 of 1 tests passed'

	COMPILE='base; true' tool middle 'uses: base'
	run -0 build --install
	same "$(rebuilt)" 'middle app'
	run -0 build base --force --install
	same "$(rebuilt)" base
	run -0 build middle
	same "$(rebuilt)" middle
}

@test "--deps leaves out what this machine has from elsewhere, unless it is too old" {
	tool base
	COMPILE=base tool app 'uses: base'
	build base --install -o elsewhere
	run -0 build app --deps
	same "$(statuses)" 'app ok'
	tool base 'version: 2.0'
	COMPILE=base tool app 'uses: base >= 2'
	run -0 build app --deps --install
	same "$(rebuilt)" 'base app'
}

@test "a rebuilt package reaches what uses it by a path, or through a package from elsewhere" {
	hand_written base true
	hand_written apart true
	hand_written middle true 'Requires: base'
	hand_written by-middle true 'BuildRequires: middle'
	hand_written by-path true 'BuildRequires: /opt/base'
	build base --install
	build middle --install -o elsewhere
	build apart by-middle by-path
	hand_written base 'echo changed'
	build base --install
	run -0 build apart by-middle by-path
	same "$(rebuilt)" 'by-middle by-path'
}

@test "a changed file, option, macro or RPM makes a cell build again" {
	release foo-1.0
	write_files specs/foo notes.txt=one
	tool foo "sources: [$URL/foo-1.0.tar.gz, notes.txt]" 'switches: {cuda: false}'
	build
	write_files specs/foo notes.txt=two
	build
	same "$(rebuilt)" foo
	build --with cuda
	same "$(rebuilt)" foo
	build --with cuda
	same "$(rebuilt)" ''
	echo >>"$OUT/foo/foo-ohpc-1.0-1.$ARCH.rpm"
	build --with cuda
	same "$(rebuilt)" foo
	on_host bash -c 'echo "%_site_flags -O3" >>~/.rpmmacros; "$@"' _ \
		"$OHPCGEN" build --nodeps --with cuda
	same "$(rebuilt)" foo
}

@test "the last good RPMs and their log stay until new ones exist" {
	COMPILE='echo first' tool foo
	build
	cp -r "$OUT/foo" good
	COMPILE=false tool foo 'version: 2.0'
	run -1 build
	cmp good/foo-ohpc-1.0-1."$ARCH".rpm "$OUT"/foo/*.rpm
	cmp good/built.json "$OUT/foo/built.json"
	cmp good/build.log "$OUT/foo/last-good.log"

	COMPILE='echo first' tool foo
	run -0 build
	same "$(rebuilt)" ''
	diff -r good "$OUT/foo"
	tool foo 'version: 2.0'
	run -0 build
	same "$(ls -A "$OUT/foo")" $'build.log\nbuilt.json\nfoo-ohpc-2.0-1.'"$ARCH"$'.rpm\nfoo.spec'
	same "$(find "$TMPDIR" -name 'ohpcgen.tree.*')" ''
}

@test "RPMs that failed a test are not made good by leaving the test out" {
	tool foo 'tests: false'
	run -1 build --install
	run -0 build
	contains "$output" 'were test-failed when last tried'
	same "$(jq -r .status "$OUT/foo/built.json")" test-failed
	tool foo 'tests: foo'
	run -0 build --install
	same "$(rebuilt) $(jq -r .status "$OUT/foo/built.json")" ' ok'
}

@test "a %post that fails is on record, though rpm installs the package" {
	FILES=$'/opt/late\n%post\necho no luck; false' hand_written late true
	hand_written sound true
	run -1 build --install
	same "$(statuses)" $'late install-failed\nsound ok'
	contains "$output" 'no luck'
	run -0 build
	same "$(jq -r .status "$OUT/late/built.json")" install-failed
}

@test "RPMs that failed a test are not made good by ignoring what verify found" {
	tool foo 'tests: false'
	sed -i '/^  install:/a\  after_install: ln -s missing {{staged}}/bin/link' specs/foo.yaml
	run -1 build --install
	same "$(statuses)" 'foo verify-failed'
	run -1 build
	run -0 build --ignore dangling-link
	same "$(jq -r .status "$OUT/foo/built.json")" test-failed
}

@test "--parallel runs independent cells together, and the others in order" {
	meet="touch $PWD/{{name}}; until [ -e $PWD/left -a -e $PWD/right ]; do sleep 0.1; done"
	COMPILE=$meet tool left
	COMPILE=$meet tool right
	COMPILE='left; right' tool app 'uses: [left, right]'
	run -0 timeout 120 bash -c '"$@"' _ "$ROOT/tests/lib/stack-sandbox" "$OHPCGEN" build \
		--distro alma9 --nodeps --install --parallel 3
	same "$(statuses)" $'left ok\nright ok\napp ok'
}

@test "a failed cell has a shell, and resumes without compiling again" {
	compile="echo once >>$PWD/compiled; touch object"
	COMPILE=$compile tool foo 'files: [/opt/missing]'
	run -2 build --resume install
	contains "$output" 'no build of foo for alma9 is left to resume'
	run -1 build
	contains "$output" 'File not found'
	run -0 build --shell --distro alma9 --arch "$ARCH" <<<'ls ./*/object'
	contains "$output" foo-1.0/object

	COMPILE=$compile tool foo
	run -0 build --resume files --install
	same "$(<compiled) $(installed)" 'once foo-ohpc'
	run -2 build --shell
	contains "$output" 'none of these cells has a failed build'
	run -0 build
	same "$(rebuilt)" foo
}

@test "a link in the output cannot have another folder removed" {
	tool foo
	mkdir -p "$OUT/foo" ohpcgen.tree.mine/keep
	ln -s "$PWD/ohpcgen.tree.mine" "$OUT/foo/.tree"
	run -0 build
	[[ -d ohpcgen.tree.mine/keep ]]
}

@test "two runs do not build one cell at once" {
	COMPILE="touch $PWD/started; until [ -e $PWD/go ]; do sleep 0.1; done" tool foo
	tool apart
	"$OHPCGEN" build foo --distro alma9 --nodeps 3>&- &
	pid=$!
	until [[ -e started ]]; do kill -0 "$pid" && sleep 0.05 || false; done
	run ohpcgen build foo --distro alma9 --nodeps
	refusal=$output
	run ohpcgen build apart --distro alma9 --nodeps
	touch go
	wait "$pid"
	same "$status" 0
	contains "$refusal" 'another run is building'
}
