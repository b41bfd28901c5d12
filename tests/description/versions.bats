#!/usr/bin/env bats
# shellcheck source=../lib/build.bash
source "$BATS_TEST_DIRNAME/../lib/build.bash"

versioned() {
	describe tool <<-E
		version: 2.0
		$(printf '%s\n' "$@")
		build:
		  system: script
		  install: mkdir {{staged}}/share; echo {{version}} >{{staged}}/share/version
	E
}

# shellcheck disable=SC2016 # the shells of the build and the tests expand them
@test "versions are RPMs of their own and one module, with a default, and uses can pin one" {
	versioned 'versions: {1.0: {module: {default: true}}, 1.5: }'
	COMPILE='grep -x 1.5 $TOOL_DIR/share/version' tool old 'uses: tool < 2' 'tests: grep -x 1.5 $TOOL_DIR/share/version'
	COMPILE='grep -x 2.0 $TOOL_DIR/share/version' tool new 'uses: tool' 'tests: grep -x 2.0 $TOOL_DIR/share/version'
	run -0 build --install
	same "$(installed | xargs)" 'new-ohpc old-ohpc tool-1.0-ohpc tool-1.5-ohpc tool-ohpc'
	same "$(on_host bash -c 'module load tool; cat $TOOL_DIR/share/version')" 1.0
	same "$(on_host bash -c 'unset -f module; eval "$("$@" bash load tool)"; cat $TOOL_DIR/share/version' _ \
		"$("$ROOT/tests/lib/environment-modules")")" 1.0
}

@test "each variant comes in each version, unless it has a version of its own" {
	versioned 'versions: {1.0: }' 'variants: {ptool: {level: compiler}, next: {version: 3}}'
	same "$(ohpcgen query --distro alma9 --arch x86_64 --compiler gnu14 --json | jq -r '.cells[].name' | xargs)" \
		'tool-ohpc ptool-gnu14-ohpc next-ohpc tool-1.0-ohpc ptool-1.0-gnu14-ohpc'
}

@test "a version has a checksum of its own, which bump fills in and leaves alone" {
	for version in 1.0 1.5 2.0 2.1; do release "tool-$version"; done
	versioned "sources: {url: '$URL/tool-{{version}}.tar.gz', sha256: $(sum tool-2.0.tar.gz)}" \
		'versions:' '  1.0:' '  1.5: {release: 2}'
	lacks "$(ohpcgen spec tool-1.0)" sha256
	ohpcgen bump tool-1.0 1.0
	ohpcgen bump tool-1.5 1.5
	ohpcgen bump tool 2.1
	for version in 1.0 1.5; do
		contains "$(ohpcgen spec "tool-$version")" "sha256 $(sum "tool-$version.tar.gz")"
	done
	contains "$(ohpcgen spec tool)" "sha256 $(sum tool-2.1.tar.gz)"
	run -2 ohpcgen bump tool-1.0 1.1
	contains "$output" "is one of 'versions'"
}

@test "two builds of one RPM name load, and fail the check" {
	checked() {
		ohpcgen check-repos --env sample --arch x86_64 --distro alma9,leap15.6 --json "$@" 2>/dev/null |
			jq -r '.cells[] | "\(.variant // .package) \(.distro) \(.status) \(.problems[0].kind)"' | sort
	}
	versioned 'variants: {tool-1: {name: tool, version: 1.0}}'
	tool other
	for command in 'spec tool' 'spec tool-1' list lint order; do
		# shellcheck disable=SC2086 # it is several words
		run -0 ohpcgen $command
		contains "$output" "warning: 'tool' and 'tool-1' would be RPMs of one name"
	done
	same "$(checked other)" $'other alma9 ok null\nother leap15.6 ok null'
	run -1 ohpcgen check tool-1 --env sample --arch x86_64 --distro alma9

	versioned
	tool other 'names: {rpm: tool}' 'only: el'
	same "$(checked other)" 'other alma9 uninstallable duplicate-package'
	same "$(checked tool)" $'tool alma9 uninstallable duplicate-package\ntool leap15.6 ok null'
}

@test "two defaults of one module, or two versions in one modulefile, are an error" {
	versioned 'names: {module_version: "{{major}}"}' 'versions: {1.0: , 2.1: }'
	run -2 ohpcgen spec tool
	same "${output#*error: }" \
		"'tool' and 'tool-2.1' would both be version 2 of one module; give one its own 'names.module_version'"
	versioned 'module: {default: true}' 'versions: {1.0: {module: {default: true}}}'
	run -2 ohpcgen spec tool
	contains "$output" 'both the default of one module'
	versioned 'versions: {2.0: }'
	run -2 ohpcgen spec tool
	contains "$output" "is the package's own version"
}
