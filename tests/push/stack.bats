#!/usr/bin/env bats
# bats file_tags=slow
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"
# shellcheck source=../lib/obs-sample.bash
source "$ROOT/tests/lib/obs-sample.bash"

setup_file() {
	((EUID == 0)) || skip "OBS's worker needs root"
	OBS_LAB_WORKER=1 obs_start
	obs_install_services
	sample_base
}

teardown_file() {
	obs_stop
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	PROJECT=stack$BATS_TEST_NUMBER
	sample_workspace "$PROJECT"
}

# from_description_to_rpms LAYOUT
from_description_to_rpms() {
	ohpcgen push --create-project --layout "$1"
	run -0 --separate-stderr ohpcgen status --watch --timeout 900 --json
	same "$(jq -c '[.settled, .cells[].status]' <<<"$output")" \
		'[true,"succeeded","succeeded","succeeded","succeeded"]'

	local published=$OBS_LAB/data/repos/$PROJECT/AlmaLinux_9 arch
	arch=$(uname -m)
	same "$(rpm -qp --qf '%{name}\n' "$published/$arch"/*.rpm | xargs)" \
		'library-gnu14-ohpc solver-gnu14-mpich-ohpc solver-gnu14-openmpi5-ohpc tool-ohpc'
	same "$(rpm2cpio "$published/$arch"/solver-gnu14-mpich-* | cpio -i --quiet --to-stdout '*/note')" \
		'built with gnu14 mpich'

	run -0 ohpcgen push --layout "$1"
	contains "$output" ' unchanged'
	same "$(obs_revision tool) $(obs_revision library) $(obs_revision solver)" '1 1 1'

	same "$(obs_osc ls "$PROJECT" | grep -v : | xargs)" "$(obs_packages)"
	obs_osc co "$PROJECT" solver
	cmp "$PROJECT/solver/solver-1.0.tar.gz" upstream/solver-1.0.tar.gz

	# Another workspace, which has none of these packages, builds on what was published.
	mkdir ../user
	cd ../user || return
	describe user <<<'build_requires: solver-gnu14-mpich-ohpc'
	local check=(ohpcgen check-repos --distro alma9 --arch "$arch")
	run -1 "${check[@]}" --repo "$OBS_LAB/sample/RPMS/$arch"
	run -0 "${check[@]}" --repo "$OBS_LAB/sample/RPMS/$arch" --repo "file://$published"
}

@test "a stack is built and published in the link layout" {
	from_description_to_rpms link
}

@test "a stack is built and published in the multibuild layout" {
	from_description_to_rpms multibuild
}

@test "a stack is built and published in the service layout" {
	from_description_to_rpms service
}

@test "a failed build shows its cause, and its log can be followed and printed" {
	# shellcheck disable=SC2016 # the build's shell expands it
	sed -i 's/cp README/echo "$(echo main.c:3: error: no) luck"; for n in {1..30}; do echo $n; done; cp READ.ME/' specs/tool.yaml
	ohpcgen push --create-project
	run -1 --separate-stderr ohpcgen log --follow tool
	contains "$output" 'main.c:3: error: no luck'
	same "$(ohpcgen log tool)" "$output"
	same "$(ohpcgen log tool --errors)" "$(ohpcgen status tool --json | jq -r '.cells[0].log[]')"

	run -1 --separate-stderr ohpcgen status --watch --timeout 900
	contains "$output" $'  main.c:3: error: no luck\n  ...'
	contains "$output" "cannot stat 'READ.ME'"
	lacks "$output" '  15'$'\n'
	contains "$output" 'nothing provides tool-ohpc'
	contains "$output" 'ohpcgen log tool --distro alma9'
	run -2 ohpcgen log solver
	contains "$output" 'that is 2 builds; name one:'
	run -2 ohpcgen log library
	contains "$output" 'has no log on AlmaLinux_9'
}

# behind_the_scheduler EDIT STATUS: the scheduler is busy while the edit of `tool` is pushed.
behind_the_scheduler() {
	local scheduler
	scheduler=$(<"$OBS_LAB/pid/sched-$(uname -m)")
	kill -STOP "$scheduler"
	sed -i "$1" specs/tool.yaml
	ohpcgen push --no-check tool
	run ohpcgen status --watch --timeout 1 tool
	kill -CONT "$scheduler"
	same "$status" 2
	contains "$output" outdated
	run "-$2" ohpcgen status --watch --timeout 900 tool
}

@test "the result of the sources before a push is never taken for the new one" {
	ohpcgen push --create-project --no-check tool
	ohpcgen status --watch --timeout 900 tool
	behind_the_scheduler 's/cp README/cp READ.ME/' 1
	behind_the_scheduler 's/cp READ.ME/cp NO.TES/' 1
	contains "$output" NO.TES
}
