#!/usr/bin/env bats
# shellcheck source=../lib/specs.bash
source "$BATS_TEST_DIRNAME/../lib/specs.bash"

# Text stays text.

@test "awkward prose comes back whole from the RPM and from both module systems" {
	run -0 "$ROOT/tests/lib/stack-sandbox" python3 "$ROOT/tests/lib/awkward-prose" "$OHPCGEN" \
		"${PROSE_SEED:-1}" "${PROSE_COUNT:-15}" /usr/share/lmod/lmod/libexec/lmod \
		"$("$ROOT/tests/lib/environment-modules")"
	contains "$output" 'came back whole'
}

@test "a line that rpm cannot carry is refused with its position" {
	for line in '%files' '  # a note' '%IF x' '%endif' '%include /etc/passwd' 'see @BUILD_FLAVOR@'; do
		describe lib <<<$'description: |\n  Fine.\n  '"$line"
		mistakes lib
		contains "$stderr" 'specs/lib.yaml:3:1: error:'
	done
	describe lib <<<'summary: "%prep is also the description"'
	mistakes lib
	contains "$stderr" 'specs/lib.yaml:1:10: error:'
}

@test "a SCRAM tool file carries text as XML" {
	describe lib <<<$'url: https://example.org/?a=1&b=<2>\nscram: {flags: \'CXXFLAGS=-DX="<&>"\'}'
	ohpcgen spec lib --scram >tool.xml
	run -0 python3 -c 'import xml.etree.ElementTree as T; t = T.parse("tool.xml")
print(t.find("info").get("url"), t.find("flags").get("CXXFLAGS"))'
	same "$output" 'https://example.org/?a=1&b=<2> -DX="<&>"'
}
