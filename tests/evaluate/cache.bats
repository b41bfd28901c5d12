#!/usr/bin/env bats
# bats file_tags=slow
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

# runs ARGUMENT...: how often `query` starts rpm.
runs() {
	ohpcgen query -v "$@" 2>&1 >/dev/null | sed -n 's/.* takes \([0-9]*\) runs.*/\1/p'
}

@test "a second run evaluates nothing, and an edit only its own spec" {
	handwritten a '%include %{_sourcedir}/more.inc'
	handwritten b '%include %{_sourcedir}/more.inc'
	describe c <<<'level: compiler'
	touch specs/more.inc
	same "$(runs)" 4
	same "$(runs)" 0
	same "$(runs --no-cache)" 4
	handwritten a 'Requires: x'
	same "$(runs)" 1
	describe c <<<$'level: compiler\nversion: 2'
	same "$(runs)" 2
}

@test "--no-cache writes nothing, and a cache that cannot be written is no error" {
	handwritten a
	json 0 query --no-cache
	[[ ! -e $XDG_CACHE_HOME ]]
	touch "$XDG_CACHE_HOME"
	json 0 query
	same "$(statuses)" 'a ok'
}

edit() {
	local value=$2
	case $1 in
	0) handwritten a "BuildRequires: spec$value d%{?typed} c%{?configured} w%{?distro_macro} r%{?rhel}" \
		'%include %{_sourcedir}/more.inc' '%include %{_sourcedir}/sub/deep.inc' \
		'BuildRequires: %(cat %{_sourcedir}/read.txt) %(head -1 %{_sourcedir}/large.bin)' ;;
	1) echo "BuildRequires: include$value" >specs/more.inc ;;
	2) echo "BuildRequires: deep$value" >specs/sub/deep.inc ;;
	3) echo "read$value" >specs/read.txt ;;
	4) { echo "large$value" && head -c 300000 /dev/zero; } >specs/large.bin ;;
	5) echo "BuildRequires: outside$value" >outside.inc ;;
	6) printf '%s\n' Macros: "%configured $value" :Macros >prjconf ;;
	7) typed=(--define "typed $value") ;;
	8) workspace 'distros:' "  alma9: {macros: [distro_macro $value]}" ;;
	9) describe c <<<"build_requires: [described$value, 'c%{?configured}']" ;;
	10) target=(--distro "$( ((value % 2)) && echo alma9 || echo alma8)" --arch "$( ((value > 1)) && echo aarch64 || echo x86_64)") ;;
	esac
}

@test "after seeded edits of each kind of input, the cache gives what --no-cache gives" {
	local kind typed target round
	mkdir specs/sub
	repository repo
	handwritten b "%include $PWD/outside.inc"
	for kind in {0..10}; do
		edit "$kind" 1
	done
	json 0 query --repo repo --prjconf prjconf "${typed[@]}" "${target[@]}"
	same "$(field '.cells[0].build_requires | join(" ")')" 'c1 d1 deep1 include1 large1 r9 read1 spec1 w1'

	# Few values, so that earlier states come back and are found in the cache.
	RANDOM=8
	for round in {0..43}; do
		edit $((round < 11 ? round : RANDOM % 11)) $((round < 11 ? 3 : RANDOM % 4))
		json 0 query --repo repo --prjconf prjconf "${typed[@]}" "${target[@]}"
		same "$output" "$(ohpcgen query --json --no-cache --repo repo --prjconf prjconf "${typed[@]}" "${target[@]}")"
	done
}

@test "a change to OHPC_macros counts" {
	rm -r ohpcgen.yaml specs
	mkdir -p components/admin/a/SPECS
	handwritten a '%include %{_sourcedir}/OHPC_macros'
	mv specs/a.spec components/admin/a/SPECS
	local value
	for value in one two; do
		echo "BuildRequires: $value" >components/OHPC_macros
		json 0 query --distro alma9 --arch x86_64
		same "$(field '.cells[0].build_requires[]')" "$value"
	done
}

@test "a cache file that is changed, cut short or empty is not believed" {
	handwritten a 'BuildRequires: right'
	json 0 query
	local expected=$output file damage
	file=$(echo "$XDG_CACHE_HOME"/ohpcgen/evaluations-1/*)
	for damage in 'sed -i s/right/wrong/' 'truncate -s -9' 'truncate -s 40' 'truncate -s 0'; do
		$damage "$file"
		json 0 query -v
		same "$output" "$expected"
		contains "$stderr" 'takes 1 runs'
		same "$(runs)" 0
	done
}

# bats test_tags=plain
@test "runs at once, some of them killed, leave the right answers" {
	local name i programs=()
	for name in a b c d e f; do
		handwritten "$name" 'BuildRequires: n%{number}'
	done
	for i in {1..8}; do
		"$OHPCGEN" query --json --define "number $((i % 2))" >"out$i" 3>&- &
		programs+=($!)
		TMPDIR=$BATS_TEST_TMPDIR timeout -s KILL "0.0$i" "$OHPCGEN" query --define 'number 1' >/dev/null || true
	done
	wait "${programs[@]}"
	for i in {1..8}; do
		same "$(<"out$i")" "$(ohpcgen query --json --no-cache --define "number $((i % 2))")"
		same "$(<"out$i")" "$(ohpcgen query --json --define "number $((i % 2))")"
	done
}

@test "a crash is not cached" {
	handwritten a "%(test -e $PWD/mended || kill -KILL \$PPID)"
	json 1 query
	touch mended
	json 0 query
}

@test "a file that is saved during a run does not lend its result to the earlier text" {
	echo 'BuildRequires: before' >specs/more.inc
	handwritten a "%(test ! -e $PWD/saving || echo 'BuildRequires: after' >$PWD/specs/more.inc)" \
		'%include %{_sourcedir}/more.inc'
	touch saving
	json 0 query
	same "$(field '.cells[0].build_requires[]')" after
	rm saving
	echo 'BuildRequires: before' >specs/more.inc
	json 0 query
	same "$(field '.cells[0].build_requires[]')" before
}

@test "a file that is reached by a macro, a moved _sourcedir or %{exists} is read each time" {
	mkdir elsewhere
	repository repo
	handwritten a "%define _sourcedir $PWD/elsewhere" '%include %{_sourcedir}/more.inc'
	handwritten b "BuildRequires: there%{exists:$PWD/elsewhere/two}"
	handwritten c '%{?site}' 'BuildRequires: %{loaded}'
	printf '%s\n' Macros: "%site %{load:$PWD/elsewhere/macros}" :Macros >prjconf
	local pair value
	for pair in one:0 two:1; do
		value=${pair%:*}
		echo "BuildRequires: $value" >elsewhere/more.inc
		echo "%loaded $value" >elsewhere/macros
		touch "elsewhere/$value"
		json 0 query a b
		same "$(field '.cells[].build_requires[]')" "$value"$'\n'"there${pair#*:}"
		json 0 query c --define "site %{load:$PWD/elsewhere/macros}"
		same "$(field '.cells[].build_requires[]')" "$value"
		json 0 query c --repo repo --prjconf prjconf
		same "$(field '.cells[].build_requires[]')" "$value"
	done
}

@test "another build of ohpcgen does not use this one's results" {
	handwritten a
	same "$(runs)" 1
	cp "$OHPCGEN" other
	touch -d 2001-01-01 other
	same "$(OHPCGEN=./other runs)" 1
	same "$(runs)" 0
}

# Each kind of input brings a dependency whose name has its value. Only those with 0 are provided.
edit_for_check() {
	local value=$2
	case $1 in
	0) describe app <<-END ;;
		uses: [lib]
		build_requires: [probed, described$value, 'configured%{configured}', named]
		requires: [{if: installed(probed) >= 2, then: lacking}]
	END
	1) describe lib <<<"requires: [sibling$value]" ;;
	2) printf '%s\n' Macros: "%configured $value" '%rhel 9' '%almalinux 9' :Macros >config.macros ;;
	3) echo "Support: supported$value" >config.rules ;;
	4) { echo "BuildRequires: templated$value" && cat "$ROOT/templates/spec/tags.spec"; } \
		>templates/spec/tags.spec ;;
	5) workspace "system_packages: {named: {if: el, then: mapped$value}}" ;;
	6) printf '%s 1-1\n' {described,configured,sibling,supported,templated,mapped,published}0 \
		make ohpc-{buildroot,filesystem} >packages.txt
		printf '%s\n' 'lmod-ohpc 9-1' "probed $((value + 1))-1" >>packages.txt
		rpmmd first <packages.txt ;;
	7) echo "supported0 2-1 ; requires published$value" | rpmmd second ;;
	esac
}

check_json() {
	cat config.macros config.rules >prjconf
	ohpcgen check-repos --json --repo second --repo first --prjconf prjconf "$@" || (($? == 1))
}

@test "after seeded edits of descriptions, templates, config and metadata, so does check-repos" {
	local kind round good
	mkdir -p templates/spec
	for kind in {0..7}; do
		edit_for_check "$kind" 0
	done
	good=$(check_json)
	same "$(jq -r '[.cells[].status] | join(" ")' <<<"$good")" 'ok ok'
	for kind in {0..7}; do
		edit_for_check "$kind" 1
		run -0 --separate-stderr check_json
		contains "$output" '"nothing-provides"'
		same "$output" "$(check_json --no-cache)"
		edit_for_check "$kind" 0
		same "$(check_json)" "$good"
	done
	RANDOM=8
	for round in {1..12}; do
		edit_for_check $((RANDOM % 8)) $((RANDOM % 2))
		same "$(check_json)" "$(check_json --no-cache)"
	done
}

@test "a kill in the middle of writing either cache leaves the right answers" {
	handwritten a 'BuildRequires: lib'
	echo 'lib 1-1' | rpmmd repo
	local check=("$OHPCGEN" check-repos --json --repo repo) expected call number kills=0
	expected=$("${check[@]}" --no-cache)
	# Only the first process is traced, so these are the calls that write the caches, among others.
	for call in write rename; do
		for number in {1..9}; do
			rm -rf "$XDG_CACHE_HOME"
			TMPDIR=$BATS_TEST_TMPDIR ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null \
				-e "inject=/^$call:signal=KILL:when=$number" "${check[@]}" >/dev/null 2>&1 && break
			# A temporary file there shows that the kill came in the middle.
			kills=$((kills + $(find "$XDG_CACHE_HOME" -type f -name '.part-*' 2>/dev/null | wc -l)))
			same "$(TMPDIR=$BATS_TEST_TMPDIR "${check[@]}")" "$expected"
			same "$(find "$BATS_TEST_TMPDIR" -name '.part-*' -o -name 'ohpcgen-temp-*')" ''
		done
	done
	((kills >= 4))
}

@test "distros that a generated spec cannot tell apart share one evaluation" {
	describe lib <<<$'level: mpi\nbuild: {system: cmake}'
	same "$(runs --no-cache --distro el9)" "$(runs --no-cache --distro alma9)"
	describe lib <<<$'level: mpi\nmacros: end linux\nbuild_requires: "x%{expand:%%{?alma%{end}}}"'
	json 0 query --distro el9 --compiler gnu14
	same "$(field '.cells[].build_requires[] | select(startswith("x"))' | xargs)" 'x9 x'
}
