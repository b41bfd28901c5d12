# shellcheck source=../lib/common.bash
source "$(dirname "${BASH_SOURCE[0]}")/../lib/common.bash"

# built PACKAGE... [OPTION...]: runs tests/real/try, and shows the line of each cell that it built.
# Every cell must have had tests, and have passed them.
built() {
	run -0 "$ROOT/tests/real/try" "$@"
	local cells
	# shellcheck disable=SC2154 # run sets it
	cells=$(sed -n 's|^alma9/[^/]*/|# |p' <<<"$output")
	echo "$cells" >&3
	[[ $cells ]]
	same "$(grep -vE ' ok .* installed, ([1-9]) of \1 tests passed' <<<"$cells")" ''
}
