#!/usr/bin/env bats
# bats file_tags=plain
# Whole specs, so that each change of a template shows as a diff. `make golden` writes them anew.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

@test "the golden specs are what is rendered" {
	"$ROOT/tests/lib/render-golden" rendered
	diff -ru "$ROOT/tests/data/golden" rendered
}

@test "they stay short" {
	cd "$ROOT/tests/data/golden"
	(($(wc -l <gsl.spec) <= 130 && $(wc -l <gsl-ohpc.spec) <= 90 && $(wc -l <scorep.spec) <= 240))
}
