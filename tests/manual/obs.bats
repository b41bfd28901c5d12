#!/usr/bin/env bats
# bats file_tags=slow
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"
# shellcheck source=../lib/obs-sample.bash
source "$ROOT/tests/lib/obs-sample.bash"

teardown() {
	obs_stop
}

@test "the page on OBS can be followed to a build, with the oscrc of the page on logins" {
	[[ $(uname -m) == x86_64 ]] || skip 'the page builds for x86_64'
	# OBS's worker needs root. Without it, all but the builds can be followed.
	local sections=()
	((EUID == 0)) || sections=('Name the project' Push 'Choose a layout')
	OBS_LAB_WORKER=$((EUID == 0)) obs_start
	obs_install_services
	sample_base
	obs_project AlmaLinux:9 standard base/standard </dev/null
	obs_project OpenHPC:3 EL_9 </dev/null
	"$ROOT/tests/lib/run-examples" "$ROOT/docs/reference/login.md"
	sed -i "s|https://obs.example.org|$OBS_API|" "$HOME/.oscrc"
	follow docs/obs.md "${sections[@]}"
	PROJECT=home:USER:stack
	contains "$(obs_files hello)" 'hello.yaml ohpcgen.files ohpcgen.lock'

	echo 'build_requires: nowhere' >>stack/specs/hello.yaml
	run -1 ohpcgen -C stack push --project home:USER:other --create-project
	contains "$output" 'needs nowhere'
	lacks "$(obs_names /source)" home:USER:other
}
