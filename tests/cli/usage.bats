#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

@test "--version names the release" {
	run -0 ohpcgen --version
	same "$output" "ohpcgen $(<"$ROOT/VERSION")"
}

@test "no command is a usage error" {
	run -2 ohpcgen
	contains "$output" 'Usage: ohpcgen'
}

commands() {
	ohpcgen complete -- ''
}

@test "every command has help, and a man page with each of its options" {
	"$ROOT/tools/make-man" "$OHPCGEN" man
	overview=$(LC_ALL=C man -l man/ohpcgen.1)
	for command in $(commands); do
		run -0 ohpcgen "$command" --help
		contains "$output" "ohpcgen $command [OPTION...]"
		same "$(ohpcgen help "$command")" "$output"
		page=$(LC_ALL=C MANWIDTH=200 man --warnings -l "man/ohpcgen-$command.1" 2>&1)
		lacks "$page" warning:
		for option in $(ohpcgen complete -- "$command" -- | grep -vx -- --help); do
			contains "$page" "$option"
		done
		contains "$overview" "ohpcgen-$command(1)"
	done
}

@test "the manual has every command and option" {
	manual=$(manual_pages | xargs cat)
	for command in $(commands); do
		for word in "ohpcgen $command" $(ohpcgen complete -- "$command" --); do
			[[ $manual == *"$word"* ]] || missing+=" '$word' of $command,"
		done
	done
	same "${missing:-}" ''
}

@test "a mistyped command or option gets a hint" {
	run -2 ohpcgen check-repo
	contains "$output" "did you mean 'check-repos'?"
	run -2 ohpcgen query --distor leap15
	contains "$output" "did you mean '--distro'?"
	run -2 ohpcgen spec scorp
	contains "$output" "unknown package 'scorp'; did you mean 'scorep'?"
}

@test "a short option's value may be attached to it" {
	mkdir other
	(cd other && describe own <<<"build_requires: 'n%{number}'")
	local expected
	expected=$(ohpcgen -C other query -j 4 -D 'number 7')
	contains "$expected" n7
	same "$(ohpcgen -Cother query -j4 '-Dnumber 7')" "$expected"
	same "$(ohpcgen -vCother query -vj=4 '-Dnumber 7' 2>/dev/null)" "$expected"
	same "$(ohpcgen complete -- -Cother query '')" own
	ohpcgen spec -Cother -oout
	[[ -f other/out/own/own.spec ]]
	run -2 ohpcgen query -j0
	contains "$output" '--jobs takes a number from 1'
}

@test "what only looks like an attached value is left whole" {
	describe own </dev/null
	ohpcgen spec -o -Cx
	ohpcgen spec --output -oy
	[[ -d -Cx/own && -d -oy/own ]]
	run -2 ohpcgen spec -- -oz
	contains "$output" "'-oz'"
	run -2 ohpcgen spec -output
	contains "$output" "unknown option -output; did you mean '--output'?"
}

@test "colour shows only on a terminal, and not under NO_COLOR" {
	on_terminal() { TERM=xterm script -qec "$1 $OHPCGEN spec nothing" /dev/null </dev/null || true; }
	contains "$(on_terminal NO_COLOR=)" $'\e[31merror'
	lacks "$(on_terminal NO_COLOR=1)" $'\e['
	lacks "$(TERM=xterm ohpcgen spec nothing 2>&1)" $'\e['
}

@test "bash completes commands, options, packages and distros" {
	# shellcheck source=../../packaging/completion.bash
	source "$ROOT/packaging/completion.bash"
	offers() {
		COMP_WORDS=(ohpcgen "$@") COMP_CWORD=$#
		_ohpcgen "$OHPCGEN"
		echo "${COMPREPLY[*]}"
	}
	same "$(offers check-r)" check-repos
	same "$(offers spec scor)" scorep
	same "$(offers spec ph)" phdf5
	same "$(offers query --dis)" --distro
	same "$(offers query --distro = leap)" 'leap15.5 leap15.6 leap15'
	same "$(offers drift sample sample-)" sample-updates
	mkdir other
	(cd other && describe own </dev/null)
	same "$(offers -C other query '')" own
}

@test "zsh completes them too" {
	mkdir functions bin
	cp "$ROOT/packaging/completion.zsh" functions/_ohpcgen
	ln -s "$OHPCGEN" bin/ohpcgen
	cat >typing.zsh <<-'END'
		zmodload zsh/zpty
		zpty shell zsh -fi
		zpty -w shell "path+=$PWD/bin; fpath+=$PWD/functions; autoload compinit; compinit -uD"
		zpty -w shell $'ohpcgen check-r\t--distro=rocky8\tscor\t\C-aprint -r >line \C-e; exit'
		while zpty -r shell >/dev/null; do :; done
	END
	TERM=xterm timeout 60 zsh -f typing.zsh
	same "$(<line)" 'ohpcgen check-repos --distro=rocky8 scorep'
}

@test "init starts a workspace, and replaces nothing" {
	run -0 ohpcgen init stack --copy hdf5
	same "$output" $'stack/ohpcgen.yaml\nstack/specs/hdf5.yaml'
	same "$(ohpcgen -C stack spec phdf5)" "$(ohpcgen spec phdf5)"
	run -2 ohpcgen init stack
	contains "$output" "'stack/ohpcgen.yaml' exists already"
	run -2 ohpcgen init stack --copy gsl --copy hdf5
	[[ ! -e stack/specs/gsl.yaml ]]
}

@test "the JSON Schemas take what ohpcgen takes, and refuse what it refuses" {
	ohpcgen schema >description.json
	ohpcgen schema --workspace >workspace.json
	valid() {
		/usr/bin/python3 -c 'import json, sys, jsonschema, yaml
validator = jsonschema.Draft7Validator(json.load(open(sys.argv[1])))
validator.check_schema(validator.schema)
for path in sys.argv[2:]:
    validator.validate(yaml.safe_load(open(path)))' "$@"
	}
	valid description.json "$ROOT"/specs/*.yaml
	ohpcgen init own
	valid workspace.json "$ROOT"/obs/*.yaml own/ohpcgen.yaml
	for line in 'levl: mpi' 'level: gpu' 'requires: {if: suse}' 'sources: {sha256: abc}' \
		'variants: {v: {nam: x}}' 'build: {system: make, args: [{else: x, then: y}]}'; do
		describe lib <<<"$line"
		run -2 ohpcgen spec lib
		run -1 valid description.json specs/lib.yaml
		contains "$output" ValidationError
	done
}
