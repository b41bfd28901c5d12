#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

STACK=(scorep scalasca otf2 opari2 cubelib cubew sionlib papi)

@test "query agrees with rpmspec and with OBS's parser on Score-P, in every cell" {
	rm -r ohpcgen.yaml specs
	ohpcgen spec scorep -o out
	ohpcgen query scorep --json >query.json
	run -0 "$ROOT/tests/lib/compare-query" --obs query.json out
	same "$output" '40 cells agree'
}

@test "and on the rest of its stack" {
	rm -r ohpcgen.yaml specs
	ohpcgen spec "${STACK[@]:1}" -o out
	ohpcgen query "${STACK[@]:1}" --json >query.json
	run -0 "$ROOT/tests/lib/compare-query" --obs query.json out
	same "$output" "$(jq '.cells | length' query.json) cells agree"
}

@test "the comparison notices a difference" {
	rm -r ohpcgen.yaml specs
	ohpcgen spec papi -o out
	ohpcgen query papi --distro alma9 --arch x86_64 --json | jq '.cells[0].build_requires += ["x"]' >query.json
	run -1 "$ROOT/tests/lib/compare-query" --obs query.json out
	contains "$output" 'rpmspec'
	contains "$output" 'obs-build'
}

agrees_on_checkout() {
	ohpcgen -C "$1" query --json >query.json || true
	run -0 "$ROOT/tests/lib/compare-query" query.json "$1"
	contains "$output" 'cells agree'
}

@test "query agrees with rpmspec on a sample checkout" {
	rm -r specs
	load ../lib/checkout
	sample_checkout
	agrees_on_checkout .
	same "$output" '10 cells agree'
}

@test "query agrees with rpmspec on a checkout of OpenHPC" {
	[[ $OHPC_CHECKOUT ]] || skip 'needs OHPC_CHECKOUT'
	agrees_on_checkout "$OHPC_CHECKOUT"
}
