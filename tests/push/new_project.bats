#!/usr/bin/env bats
# --create-project checks against the project that it is about to write.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"
# shellcheck source=../lib/repos.bash
source "$ROOT/tests/lib/repos.bash"

setup_file() {
	isolate "$BATS_FILE_TMPDIR"
	local BATS_TEST_TMPDIR=$BATS_FILE_TMPDIR name
	export OBS_LAB_ARCHS=x86_64 STUBS=$PWD
	obs_start
	stub_rpm base one 1 'Provides: choice'
	stub_rpm base two 1 'Provides: choice'
	stub_rpm addons extra 1
	obs_project base standard <<-'END'
		Type: spec
		%if "%_project" == "base"
		Prefer: one
		%endif
		Macros:
		%wanted choice
	END
	obs_project addons standard </dev/null
	for name in base addons; do
		obs_import "$name/standard/x86_64" "$name"/noarch/*.rpm
	done
	eventually is_listed base two
	eventually is_listed addons extra
}

is_listed() {
	obs_api GET "/build/$1/standard/x86_64/_repository?view=solv" >listed.solv
	dumpsolv listed.solv | grep "^solvable:name: $2"
}

teardown_file() {
	obs_stop
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	obs_workspace </dev/null
	sed -i "s|repos: \[\]|repos: ['$STUBS/base', '$STUBS/addons']|" ohpcgen.yaml
}

teardown() {
	[[ $OBS_LAB != "${PRIVATE_LAB:-}" ]] || obs_stop
}

# tool DEPENDENCY: a spec that needs it to build.
tool() {
	mkdir -p specs
	printf '%s\n' 'Name: tool' 'Version: 1' 'Release: 1' 'Summary: S' 'License: MIT' \
		"BuildRequires: $1" '%description' 'S.' '%files' >specs/tool.spec
}

set_path() {
	sed -i "s|obs_path: [^}]*|obs_path: $1|" ohpcgen.yaml
}

is_scheduled() {
	obs_api GET "/build/$PROJECT/AlmaLinux_9/x86_64/tool/_status" | grep 'code="scheduled"'
}

@test "what only the environment's addresses have does not pass, and nothing is written" {
	tool extra
	ohpcgen check-repos
	run -1 ohpcgen push --create-project
	contains "$output" "nothing in the workspace or 'base/standard' provides it"
	contains "$output" "'obs_path' in environment 'lab':"$'\n  AlmaLinux_9: base/standard'
	run ! obs_api GET "/source/$PROJECT"
	set_path '[addons/standard, base/standard]'
	ohpcgen push --create-project
	eventually is_scheduled
}

@test "the path's config counts as OBS will join it with ours" {
	tool '%{wanted}'
	run -1 ohpcgen push --create-project
	contains "$output" 'one and two provide it'
	echo 'Prefer: two' >prjconf
	ohpcgen push --create-project --prjconf prjconf
	eventually is_scheduled
}

@test "a project or a repository that the server lacks is named before anything is written" {
	tool one
	set_path '[nowhere/standard, base/standart]'
	run -2 ohpcgen push --create-project
	contains "$output" "the server has no project 'nowhere', nor an interconnect"
	contains "$output" "project 'base' has no repository 'standart'; did you mean 'standard'?"
	run ! obs_api GET "/source/$PROJECT"
	run -0 ohpcgen push --create-project --no-check --dry-run
	contains "$output" "warning: nothing can build on the 'obs_path'"
}

@test "a password in a source's address stops the push unless it is waived, and no diff shows it" {
	local format push=(push --create-project)
	tool one
	sed -i '1a Source0: http://me:S3cR3t@127.0.0.1:1/secret-1.0.tar.gz' specs/tool.spec
	run -2 ohpcgen "${push[@]}"
	contains "$output" 'tool.spec:2'
	contains "$output" 'http://127.0.0.1:1/secret-1.0.tar.gz holds a password or a token'
	run ! obs_api GET "/source/$PROJECT/_meta"
	echo '# ohpcgen: waive secret-in-address: The server is private.' >>specs/tool.spec
	for format in text json; do
		run -0 ohpcgen "${push[@]}" --dry-run --format $format
		contains "$output" 'http://127.0.0.1:1/secret-1.0.tar.gz'
		lacks "$output" S3cR3t
	done
}

@test "a private server gets the path through its interconnect" {
	tool one
	local public=$OBS_API
	obs_start
	PRIVATE_LAB=$OBS_LAB
	obs_api PUT /source/openSUSE.org/_meta - <<-END
		<project name="openSUSE.org"><title/><description/><remoteurl>$public</remoteurl></project>
	END
	ohpcgen push --create-project --api "$OBS_API"
	contains "$(obs_api GET "/source/$PROJECT/_meta")" 'project="openSUSE.org:base"'
	eventually is_scheduled
	run -0 ohpcgen push --create-project --api "$OBS_API"
	contains "$output" '1 unchanged'
}
