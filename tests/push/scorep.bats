#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"

setup_file() {
	OBS_LAB_ARCHS=x86_64 obs_start
	obs_install_services
}

teardown_file() {
	obs_stop
}

@test "the Score-P stack is checked and pushed, and the scheduler reads what rpm does" {
	OBS_LAB_ARCHS=x86_64 obs_project openSUSE:Leap:15.5 standard <<-'END'
		Type: spec
		Macros:
		%suse_version 1500
		%sle_version 150500
		%is_opensuse 1
		:Macros
	END
	local stack=(scorep scalasca otf2 opari2 cubelib cubew sionlib papi)
	local target=(--distro leap15.5 --arch x86_64 --compiler gnu14 --mpi mpich)
	local server=(--api "$OBS_API" --project hpc)
	ohpcgen push "${stack[@]}" "${target[@]}" "${server[@]}" --create-project --env sample \
		--tarballs download

	# The project is empty, so the scheduler names each dependency as one that nothing provides.
	run -1 --separate-stderr ohpcgen status --watch --timeout 900 --json "${stack[@]}" \
		"${target[@]}" "${server[@]}"
	echo "$output" >scheduled
	ohpcgen query --json "${stack[@]}" "${target[@]}" --env sample >evaluated
	local package name
	for package in "${stack[@]}"; do
		cell() { jq -r ".cells[] | select(.package == \"$package\") | $2" "$1"; }
		same "$(cell scheduled '.details | split(", ?"; "")[] | ltrimstr("nothing provides ")' | sort -u)" \
			"$(cell evaluated '.build_requires[]' | sort -u)"
		name=$(cell scheduled .obs_package)
		contains "$(obs_api GET "/source/hpc/$name?view=info&parse=1&repository=Leap_15.5&arch=x86_64")" \
			"<name>$(cell evaluated .name)</name>"
	done
}
