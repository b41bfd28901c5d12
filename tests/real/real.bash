# shellcheck source=../lib/common.bash
source "$(dirname "${BASH_SOURCE[0]}")/../lib/common.bash"

# try_real PACKAGE: runs tests/real/try, and shows the line of each cell that it built.
try_real() {
	run -0 "$ROOT/tests/real/try" "$1"
	# shellcheck disable=SC2154 # run sets it
	sed -n 's|^alma9/[^/]*/|# |p' <<<"$output" >&3
}
