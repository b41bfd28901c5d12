# Specs with one mistake each, in a small checkout.
# shellcheck source=common.bash
source "${BASH_SOURCE[0]%/*}/common.bash"
# shellcheck source=checkout.bash
source "${BASH_SOURCE[0]%/*}/checkout.bash"

setup() {
	isolate "$BATS_TEST_TMPDIR"
	checkout
}

# found [OPTION...]: every finding, as "PACKAGE:LINE SEVERITY RULE".
found() {
	ohpcgen lint --json "$@" |
		json '["{package}:{line} {severity} {rule}".format(**f) for f in d["findings"]]'
}

# scripted NAME LINE...: a spec with these lines from line 10 on, after its description.
scripted() {
	printf '%s\n' '%description' "${@:2}" | component "$1" "${LEVEL:-standalone}"
}
