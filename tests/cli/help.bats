#!/usr/bin/env bats
# shellcheck source=../lib/build.bash
source "$BATS_TEST_DIRNAME/../lib/build.bash"

commands() {
	ohpcgen complete -- ''
}

# examples COMMAND: its lines, without the comments.
examples() {
	"$ROOT/tools/read-help" "$OHPCGEN" "$1" | sed -n 's/^example\t\([^#]\)/\1/p'
}

# try_examples COMMAND [PATTERN]: runs its examples, or those that match, with $URL for example.org.
try_examples() {
	local lines line
	lines=$(examples "$1" | grep -e "${2:-}")
	while read -r line; do
		echo "\$ $line"
		eval "${line//https:\/\/example.org/$URL}" </dev/null
	done <<<"$lines"
}

# What the examples name: gsl with two releases, a spec to import, and the branch main.
small_workspace() {
	release gsl-2.8
	release gsl-2.9
	printf '%s\n' 'environment: sample' 'matrix:' '  distros: [alma9, leap15.5]' \
		"  arches: [$ARCH]" '  compilers: [gnu14]' '  mpis: [openmpi5]' >ohpcgen.yaml
	tool gsl 'version: 2.8' 'level: compiler' 'build_requires: [zlib-devel]' 'sources:' \
		"  - url: $URL/gsl-{{version}}.tar.gz" "    sha256: $(sum gsl-2.8.tar.gz)"
	git init -q -b main
	git add -A
	git commit -qm Sample
}

@test "the overview has each command once, under a job" {
	run -0 "$ROOT/tools/read-help" "$OHPCGEN"
	same "$(awk '$1 == "item" { print $2 }' <<<"$output")" "$(commands)"
	contains "$output" $'heading\tBuild on OBS\nitem\tpush\t'
}

@test "help fits in 80 columns, and explains a cell where it speaks of one" {
	for command in '' $(commands); do
		run -0 ohpcgen ${command:+"$command"} --help
		same "$(grep '.\{81\}' <<<"$output")" ''
		[[ $output != *cell* ]] || contains "${output//$'\n'/ }" 'A cell is one package'
	done
}

@test "every command has an example, and each example is a command line that it takes" {
	for command in $(commands); do
		contains "$(examples "$command")" " $command"
		while read -r line; do
			line=${line%% >*}
			run -0 eval "${line%% -- *} --help"
			contains "$output" 'Usage: ohpcgen'
		done < <(examples "$command")
	done
}

@test "a mistake on the command line is followed by the usage" {
	run -2 ohpcgen new gsl
	contains "$output" $'Usage: ohpcgen new [OPTION...] NAME URL\nRun \'ohpcgen new --help\''
}

@test "the examples of writing descriptions and specs run" {
	try_examples init
	small_workspace
	release greet-1.0
	cp "$SITE/greet-1.0.tar.gz" greet.tar.gz
	try_examples new --from
	rm specs/greet.yaml
	try_examples new '1.0.tar.gz$'
	for command in spec schema complete; do
		try_examples "$command"
	done
	[[ -f stack/specs/metis.yaml && -f specs/greet.yaml ]]
	ohpcgen spec gsl --lock -o obs
	cp specs/gsl.yaml obs/gsl
	cd obs/gsl
	try_examples service
	[[ -f result/gsl.spec ]]
}

@test "the examples of importing and comparing run" {
	small_workspace
	mkdir old
	(cd old && describe wave <<<'build: {system: script, keep_static: true}' && ohpcgen spec >wave.spec)
	rm -r old/specs old/ohpcgen.yaml
	try_examples import
	try_examples compare
}

@test "the examples of checking run" {
	[[ $ARCH == x86_64 ]] || skip 'the examples name x86_64'
	small_workspace
	for command in check lint check-repos query resolve order snapshot; do
		try_examples "$command"
	done
	echo 'environments: {default: {snapshot: snapshots/january}}' >>ohpcgen.yaml
	try_examples drift
}

@test "the examples of keeping up with upstream run" {
	serve
	small_workspace
	cp "$SITE/gsl-2.9.tar.gz" .
	for command in list fetch bump outdated; do
		try_examples "$command"
	done
	[[ -f out/gsl/gsl-2.8.tar.gz ]]
	grep -x 'version: 2.9' specs/gsl.yaml
}

@test "the examples of building, verifying and publishing run" {
	small_workspace
	ohpcgen bump gsl 2.9
	try_examples build --srpm
	build gsl
	try_examples publish --url
	cp "$OUT"/*/gsl-gnu14-ohpc-2.9-*."$ARCH".rpm gsl-gnu14-ohpc-2.9-1.x86_64.rpm
	try_examples verify
}

@test "the examples of check-modules run" {
	write_files modules 'gnu14/14.2=#%Module' 'gsl/2.8=#%Module'
	MODULEPATH=$PWD/modules try_examples check-modules
}
