#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

# Two environments, each with the repository of its name.
two_environments() {
	workspace 'environments:' '  old: {repos: [{name: old, url: old}]}' \
		'  new: {repos: [{name: new, url: new}]}'
}

@test "the samples differ in binutils, and Score-P's condition flips" {
	rm -r ohpcgen.yaml specs
	text 1 drift sample sample-updates scorep --distro leap15.5
	contains "$output" "version: binutils-devel, needed by scorep on leap15.5 (10 cells)
  sample: binutils-devel 2.39-150100.7.40.1 from 'oss'
  sample-updates: binutils-devel 2.41-150100.7.46.1 from 'sle-update'"
	contains "$output" "flip: installed(binutils-devel) >= 2.40, in scorep on leap15.5 (10 cells)
  sample: false"
	json 1 drift sample sample-updates scorep --distro leap15.5
	same "$(field '.flips | length, (.[0] | [.condition, .before.holds, .after.holds, .after.version])')" \
		$'10\n["installed(binutils-devel) >= 2.40",false,true,"2.41"]'
	text 0 drift sample sample scorep --distro leap15.5
	contains "$output" 'no drift'
}

@test "a version that differs is only information" {
	two_environments
	repository old 'tool 1-1 ; requires deep' 'deep 1-1'
	repository new 'tool 2-1 ; requires deep' 'deep 2-1'
	handwritten a 'BuildRequires: tool make'
	json 0 drift old new
	same "$(field '.versions[] | [.package, .dependency, .before, .after.version]')" \
		'["a","tool",{"package":"tool","version":"1-1","repository":"old"},"2-1"]'
}

@test "a Provides that a bundle needs is dropped" {
	two_environments
	repository old 'tools 1-1 ; provides viewer'
	repository new 'tools 2-1'
	describe suite <<<$'requires: [viewer]\nbuild: {system: bundle}'
	text 1 drift old new
	contains "$output" "lost: viewer, needed by suite on alma9 (1 cell)
  old: tools 1-1 from 'old'
  new: nothing provides it, not even tools 2-1 from 'new'"
	contains "$output" 'error: suite is uninstallable'
	contains "$output" '1 newly broken, 0 mended'
	json 0 drift new old
	same "$(field '[.mended[].package, .broken[], .lost[]]')" '["suite"]'
}

@test "a provider lost further down is named too" {
	two_environments
	repository old 'tool 1-1 ; requires deep' 'deep 1-1'
	repository new 'tool 1-1 ; requires deep'
	handwritten a 'BuildRequires: tool'
	json 1 drift old new a
	same "$(field '[.lost[].dependency, .broken[].status]')" '["deep","unresolvable"]'
}

@test "a point release drops a soname, and the published packages that need it are listed" {
	two_environments
	local users=('a 1.0-3 ; requires libssl.so.1()(64bit)' 'other 1-1 ; requires libssl.so.1()(64bit)'
		'hopeless 1-1 ; requires gone')
	repository old 'ssl 1-1 ; provides libssl.so.1()(64bit)' "${users[@]}"
	repository new 'ssl 3-1 ; provides libssl.so.3()(64bit)' "${users[@]}"
	handwritten a
	text 1 drift old new
	contains "$output" 'lost: libssl.so.1()(64bit), needed by the published a and other on alma9'
	json 1 drift old new
	same "$(field '[.published[] | .name, .before.package]')" '["a","ssl","other","ssl"]'
	json 1 drift old new a
	same "$(field '[.published[].name]')" '["a"]'
}

@test "what fails in both is no drift" {
	two_environments
	repository old
	repository new
	handwritten a 'BuildRequires: gone'
	text 0 drift old new
	contains "$output" '1 failing in both'
}

@test "a cell that a snapshot does not cover is neither failing in both nor mended" {
	two_environments
	repository old 'tool 1-1'
	repository new
	handwritten a
	ohpcgen snapshot --env old -o frozen
	handwritten b 'BuildRequires: tool'
	handwritten c 'BuildRequires: b'
	text 1 drift ./frozen new
	contains "$output" 'not compared: b and c (2 cells)'
	lacks "$output" 'no drift'
	json 1 drift ./frozen old
	same "$(field '[.broken, .mended, .outside_snapshot | map(.package)]')" '[[],[],["b","c"]]'
}

@test "a snapshot has what #!BuildRequires asks for, and does not vouch for a sibling's Provides" {
	repository old 'tool 1-1' 'other 1-1 ; provides either'
	touch prjconf
	handwritten a '#!BuildRequires: tool'
	ohpcgen snapshot --repo old --prjconf prjconf -o frozen
	handwritten b 'Provides: either'
	handwritten c 'BuildRequires: either'
	handwritten d 'BuildRequires: b'
	json 1 check-repos --repo old --prjconf prjconf
	local live
	live=$(statuses)
	json 1 check-repos --env ./frozen
	same "$(statuses)" "$live"
	same "$(field '.cells[].problems[].kind')" outside-snapshot
}

@test "drift needs two environments" {
	text 2 drift sample
	contains "$stderr" 'two environments'
}
