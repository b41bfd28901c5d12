# For tests that start in a small workspace.
# shellcheck source=common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"
# shellcheck source=repos.bash
source "$ROOT/tests/lib/repos.bash"

setup() {
	isolate "$BATS_TEST_TMPDIR"
	workspace
}

# workspace [LINE...]: one distro, one architecture, two compilers and one MPI, with further lines
# for ohpcgen.yaml. Those that are indented belong to the matrix.
# shellcheck disable=SC2120 # the tests pass the lines
workspace() {
	mkdir -p specs
	printf '%s\n' 'format: 1' 'matrix:' '  distros: [alma9]' '  arches: [x86_64]' \
		'  compilers: [gnu14, gnu13]' '  mpis: [mpich]' "$@" >ohpcgen.yaml
}

# handwritten NAME [LINE...]: writes specs/NAME.spec, with the lines in its preamble from line 6 on.
# Standard input is not read. VERSION and AFTER, for what follows its %files, may be set.
handwritten() {
	mkdir -p specs
	printf '%s\n' "Name: $1" "Version: ${VERSION:-1.0}" 'Release: 1' 'Summary: A sample' \
		'License: MIT' "${@:2}" '%description' 'A sample.' '%files' "${AFTER:-}" >"specs/$1.spec"
}

# repository FOLDER [PACKAGE...]: rpm-md with what every description needs, and these packages.
repository() {
	printf '%s\n' 'ohpc-buildroot 3.0-1' 'ohpc-filesystem 3.0-1' 'lmod-ohpc 8.7-1' 'make 4.3-1' \
		'gnu14-compilers-ohpc 14.2.0-1' 'gnu13-compilers-ohpc 13.2.0-1' \
		'bash 5.1-1 ; provides /bin/sh' "${@:2}" | rpmmd "$1"
}

# field FILTER: what jq makes of the last command's standard output.
field() {
	# shellcheck disable=SC2154
	jq -rc "$1" <<<"$output"
}

# statuses: "PACKAGE STATUS" for each cell of the last command's JSON, without repeats.
statuses() {
	field '.cells[] | "\(.package) \(.status)"' | LC_ALL=C sort -u
}

# json STATUS COMMAND ARGUMENT...: runs it with --json, and expects that exit status.
json() {
	run "-$1" --separate-stderr ohpcgen "${@:2}" --json
}

# text STATUS COMMAND ARGUMENT...: the same without.
text() {
	run "-$1" --separate-stderr ohpcgen "${@:2}"
}
