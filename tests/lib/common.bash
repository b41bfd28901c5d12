# Loaded by every bats file. Sets ROOT and OHPCGEN, and keeps the tests away from the user's
# files and from any address but loopback.
bats_require_minimum_version 1.5.0

ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export ROOT
export OHPCGEN=${OHPCGEN:-$ROOT/ohpcgen}
export OHPCGEN_DATA_DIR=$ROOT
# Real repository metadata, which the project does not carry. Tests that need it skip without it.
export OHPCGEN_REPODATA=${OHPCGEN_REPODATA:-$ROOT/../shared/repodata}
# Facts about OpenHPC's own packages, likewise.
export OHPCGEN_FACTS=${OHPCGEN_FACTS:-$ROOT/../shared/ohpc-facts.json}
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
# Debian's Python, which has the modules that `make deps` installed, and no version manager's shim.
export PATH=/usr/bin:$PATH PYTHONDONTWRITEBYTECODE=1

# isolate DIR: makes DIR the current folder, with a home and a cache of its own beside it.
isolate() {
	mkdir -p "$1/home" "$1/work"
	cd "$1/work" || return
	export HOME=$1/home XDG_CACHE_HOME=$1/cache XDG_CONFIG_HOME=$1/config XDG_STATE_HOME=$1/state
	unset "${!OSC_@}" HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY all_proxy
	# A request for any other host ends at a closed port on loopback.
	export http_proxy=http://127.0.0.1:1 https_proxy=http://127.0.0.1:1 ftp_proxy=http://127.0.0.1:1
	export no_proxy=127.0.0.1,localhost
}

# A file with a setup of its own starts it with this same call.
setup() {
	isolate "$BATS_TEST_TMPDIR"
}

ohpcgen() {
	"$OHPCGEN" "$@"
}

# ohpcgen with 400 MiB of address space. A sanitized one reserves terabytes, so it has no cap.
capped() (
	grep -q __asan_init "$OHPCGEN" || ulimit -v $((400 * 1024))
	ohpcgen "$@"
)

# contains TEXT PART, lacks TEXT PART and same ACTUAL EXPECTED show both sides when they fail.
contains() {
	[[ $1 == *"$2"* ]] || ! printf 'expected: %s\nin: %.3000s\n' "$2" "$1" >&2
}

lacks() {
	[[ $1 != *"$2"* ]] || ! printf 'did not expect: %s\nin: %.3000s\n' "$2" "$1" >&2
}

same() {
	diff -u --label expected --label actual <(printf '%s\n' "$2") <(printf '%s\n' "$1") >&2
}

# manual_pages: the path of each page of the manual.
manual_pages() {
	find "$ROOT/README.md" "$ROOT/docs" -name '*.md' | sort
}

# follow PAGE [HEADING...]: runs the examples of a page, such as docs/site.md; see run-examples.
follow() {
	PATH=${OHPCGEN%/*}:$PATH run -0 "$ROOT/tests/lib/run-examples" "$ROOT/$1" "${@:2}"
	[[ $output == [1-9]*' commands printed what the page says' ]]
}

# describe NAME: writes specs/NAME.yaml in a workspace here, from standard input. Keys that every
# description needs are filled in when the input leaves them out.
describe() {
	local text line
	text=$(cat)
	mkdir -p specs
	[[ -e ohpcgen.yaml ]] || echo 'format: 1' >ohpcgen.yaml
	{
		printf '%s\n' "$text"
		for line in "name: $1" 'version: 1.0' "summary: The $1 sample" 'license: MIT' \
			'url: https://example.org/' 'group: dev-tools' 'level: standalone' \
			'build: {system: script}'; do
			grep -q "^${line%%:*}:" <<<"$text" || echo "$line"
		done
	} >"specs/$1.yaml"
}
