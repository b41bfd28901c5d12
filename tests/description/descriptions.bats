#!/usr/bin/env bats
# shellcheck disable=SC2016 # much of the text here is for another shell
# shellcheck source=../lib/specs.bash
source "$BATS_TEST_DIRNAME/../lib/specs.bash"

# Reading descriptions: what is accepted, and how mistakes are reported.

@test "all the mistakes in a file come out in one run, each with its place and a near name" {
	describe lib <<-'END'
		level: compilr
		buildrequire: [make]
		uses:
		  - cubelb >= 4
		requires:
		  - if: suze and compiler == gnu41
		    then: a
		  - b c
		build:
		  system: autotool
		  args: ["--with={{verison}}"]
		sources: {url: "https://example.org/a.tar.gz", sha256: abc}
		license: MIT
		license: BSD
	END
	mistakes lib
	same "$stderr" "$(
		cat <<-'END'
			specs/lib.yaml:1:8: error: 'level' cannot be 'compilr'; did you mean 'compiler'?
			specs/lib.yaml:2:1: error: unknown key 'buildrequire'; did you mean 'build_requires'?
			specs/lib.yaml:4:5: error: unknown package 'cubelb'; did you mean 'cubelib'?
			specs/lib.yaml:6:9: error: unknown name 'suze'; did you mean 'suse'?
			specs/lib.yaml:6:30: error: unknown compiler family 'gnu41'; did you mean 'gnu14'?
			specs/lib.yaml:8:5: error: 'requires' takes one dependency an item: NAME, NAME >= VERSION, or a rich one in brackets, not 'b c'
			specs/lib.yaml:10:11: error: unknown build system 'autotool'; did you mean 'autotools'?
			specs/lib.yaml:11:10: error: unknown placeholder '{{verison}}'; did you mean 'version'?
			specs/lib.yaml:12:56: error: 'sha256' takes 64 hexadecimal digits, not 'abc'
			specs/lib.yaml:14:1: error: duplicate key 'license'; it is also on line 13
		END
	)"
}

@test "JSON gives the same spec as YAML, for the whole catalogue" {
	ohpcgen spec -o from-yaml >/dev/null
	mkdir specs
	touch ohpcgen.yaml
	/usr/bin/python3 - "$ROOT"/specs/*.yaml <<-'END'
		import json, pathlib, sys, yaml
		for path in map(pathlib.Path, sys.argv[1:]):
		    tree = yaml.load(path.read_text(), yaml.BaseLoader)
		    pathlib.Path("specs", path.stem + ".json").write_text(json.dumps(tree))
	END
	find "$ROOT/specs" -mindepth 1 -maxdepth 1 -type d -exec cp -r {} specs \;
	ohpcgen spec -o from-json >/dev/null
	diff -r from-yaml from-json
}

@test "a mistake in JSON is placed by its key path, and 8.10 must be quoted there" {
	echo '{"name": "a", "version": 8.10, "build": {"system": "make", "args": ["x", {"if": "sus", "then": "y"}]}}' >a.json
	mistakes a.json
	contains "$stderr" 'a.json: version: error: put this number in quotes'
	contains "$stderr" "a.json: build.args[1].if: error: unknown name 'sus'; did you mean 'suse'?"
	contains "$stderr" "a.json: error: 'summary' is missing"
	echo '{"name": "a", "name": "b"}' >a.json
	mistakes a.json
	contains "$stderr" 'a.json:1:20: error: not valid JSON: duplicate object key'
}

@test "scalars stay text" {
	describe lib <<<$'version: 8.10\nsummary: no\nlicense: 010'
	same "$(spec_query lib alma9 -q --qf '%{VERSION} %{SUMMARY} %{LICENSE}')" '8.10 no 010'
}

@test "a file as people save it gives the same spec" {
	expected=$(ohpcgen spec scorep)
	clean=$ROOT/specs/scorep.yaml
	sed 's/$/\r/' "$clean" >crlf.yaml
	{ printf '\xef\xbb\xbf' && cat "$clean"; } >bom.yaml
	sed 's/$/ \t /' "$clean" >blanks.yaml
	{ printf '\n\n---\n' && sed 's/^[a-z]/\n&/' "$clean" && printf '\n...\n'; } >marked.yml
	head -c -1 "$clean" >'описание 1.yaml'
	cp "$clean" loud.YAML
	for file in *.yaml *.yml *.YAML; do
		same "$(LC_ALL=C ohpcgen spec "$file")" "$expected"
	done
}

@test "what YAML cannot read gets the likely cause" {
	while IFS='|' read -r line cause; do
		describe lib <<<"$(printf '%b' "$line")"
		mistakes lib
		contains "$stderr" 'specs/lib.yaml:'
		contains "$stderr" "$cause"
	done <<-'END'
		requires:\n\t- a|indented with a tab
		requires: %{name}-libs|when it starts with '%'
		requires: [a-%{version}]|'%{...}' inside [...]
		source_dir: {{name}}|when it starts with '{{'
		summary: Tools: all of them|when it holds ': '
		requires: [{if: !suse , then: a}]|write 'not'
		build: {system: script, install: [echo a: b]}|when it holds ': '
		summary: caf\xe9|not UTF-8
		summary: "a\\e[2Jb"|control character
		format: 2|use a newer ohpcgen
	END
}

@test "conditions that cannot mean anything are refused" {
	while IFS='|' read -r key condition cause; do
		describe lib <<<"$key: {if: '$condition', then: a}"$'\nconditions: {loop: not loop2, loop2: el}'
		mistakes lib
		contains "$stderr" "$cause"
	done <<-'END'
		build_requires|installed(gcc) >= 12|installed() cannot guard 'build_requires'
		requires|mpi == mpich|a package of level 'standalone' has no MPI
		requires|with(cuda)|unknown switch 'cuda'
		requires|x86_64|did you mean 'arch == x86_64'?
		requires|leap15.5|did you mean 'leap == 15.5'?
		requires|el >= 9.2|whose versions have one number
		requires|suse && el|conditions use the words
		requires|(suse or el|expected ')'
		requires|arch > x86_64|'arch' takes ==, != or in [...]
		requires|variant == other|unknown variant 'other'
	END
	describe lib <<<'conditions: {a: not b, b: suse and a}'
	mistakes lib
	contains "$stderr" 'is defined in terms of itself'
}

@test "random conditions mean the same to ohpcgen, rpm, OBS's parser and a model" {
	run -0 python3 "$ROOT/tests/lib/random-conditions" "$OHPCGEN" 1
	contains "$output" '120 conditions agree in 24 cells'
}

@test "a package cannot use one of a higher level, or a subpackage that is not there" {
	describe lib <<<$'level: compiler\nuses: [otf2, {package: ucx, subpackage: iv}]'
	mistakes lib
	contains "$stderr" "'otf2' is of level 'mpi', so 'lib' of level 'compiler' cannot use it"
	contains "$stderr" "'ucx' has no subpackage 'iv'; did you mean 'ib'?"
}

@test "uses gives the build, run and module dependencies that are asked for" {
	describe lib <<-'END'
		level: mpi
		uses:
		  - {package: hdf5>=1.10, variant: phdf5, for: build}
		  - {package: gsl, for: run}
		  - {package: site-lib, level: compiler, for: module}
		  - {package: ucx, subpackage: ib}
		  - numpy
		  - ucx-hpcx
	END
	same "$(spec_query lib leap15.5 -P | grep -E 'hdf5|gsl|site-lib|ucx|numpy' | tr -s ' ' | awk '!seen[$0]++')" "$(
		cat <<-'END'
			BuildRequires: phdf5-gnu14-openmpi5-ohpc >= 1.10
			Requires: gsl-gnu14-ohpc
			Requires: site-lib-gnu14-ohpc
			BuildRequires: ucx-ib-ohpc
			Requires: ucx-ib-ohpc
			BuildRequires: python311-numpy-gnu14-ohpc
			Requires: python311-numpy-gnu14-ohpc
			BuildRequires: ucx-hpcx-ohpc = 1.5.0~rc1
			Requires: ucx-hpcx-ohpc = 1.5.0~rc1
			module load phdf5
			module load py3-numpy
			module load ucx/1.5.0rc1-hpcx
			depends-on site-lib
			depends-on py3-numpy
			depends-on ucx/1.5.0rc1-hpcx
		END
	)"
}

@test "a name that differs by distro reaches the packages that use it" {
	describe base <<<'names: {rpm: {if: suse, then: libbase}, module: {if: el >= 9, then: b9, else: b}}'
	describe lib <<<'uses: base'
	same "$(spec_query base leap15.5 -q --qf '%{NAME} ')$(spec_query base alma9 -q --qf '%{NAME}')" \
		'libbase-ohpc base-ohpc'
	same "$(spec_query lib leap15.5 -P | grep -E '^(depends-on|Requires:.*base)' | xargs)" \
		'Requires: libbase-ohpc depends-on b'
	same "$(spec_query lib rocky9 -P | grep -E '^(depends-on|Requires:.*base)' | xargs)" \
		'Requires: base-ohpc depends-on b9'
}

@test "each variant has a spec of its own" {
	run -0 --separate-stderr ohpcgen spec hdf5
	contains "$stderr" 'ohpcgen spec phdf5'
	same "$(ohpcgen spec hdf5 --variant phdf5)" "$(ohpcgen spec phdf5)"
	contains "$(spec_query hdf5 alma9 -P)" --enable-cxx
	run -0 spec_query phdf5 alma9 -P
	contains "$output" --enable-parallel
	contains "$output" 'setenv HDF5_DIR "/opt/ohpc/pub/libs/gnu14/openmpi5/phdf5/1.14.5"'
	same "$(ohpcgen spec netcdf -o out)" $'out/netcdf/netcdf.spec\nout/netcdf-serial/netcdf-serial.spec'
	same "$(spec_query netcdf-serial alma9 -q --qf '%{NAME}')" netcdf-gnu14-ohpc
}

@test "a pre-release and a snapshot sort before the release; addresses keep upstream's spelling" {
	run -0 spec_query ucx-hpcx alma9 -P
	contains "$output" 'Version:        1.5.0~rc1'
	contains "$output" 'v1.5.0-rc1/ucx-1.5.0.tar.gz#/ucx-1.5.0rc1.tar.gz'
	describe lib <<-'END'
		version: 4.0.0
		sources: {git: "https://example.org/lib.git", date: 2024-10-21,
		          commit: be86d701542f1e767d4c18bd8caf03158ffb0373}
	END
	version=$(spec_query lib alma9 -q --qf '%{VERSION}')
	same "$version" '4.0.0~git20241021.be86d70'
	same "$(rpm -E "%{lua:print(rpm.vercmp('$version', '4.0.0'))}")" -1
	contains "$(spec_query lib alma9 -P)" /modulefiles/lib/4.0.0-git20241021.be86d70
}

@test "names and paths cannot leave their folder" {
	for line in 'name: ../lib' 'patches: ../secret' 'sources: {file: /etc/passwd}' \
		'variants: {../x: {}}' 'names: {prefix: ../..}' 'source_dir: a/../..' 'suffix: a/b' \
		'sources: https://example.org/..' 'build: {system: ../spec/main}'; do
		describe lib <<<"$line"
		run -2 ohpcgen spec specs/lib.yaml -o out/inner
		contains "$output" 'specs/lib.yaml:1:'
		[[ ! -e out ]]
	done
}
