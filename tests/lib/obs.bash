# A real OBS backend on loopback, for a bats file that has loaded common.bash. Call obs_start in
# setup_file and obs_stop in teardown_file. See obs-lab for the OBS_LAB_ variables.

# Sets OBS_API, OBS_LAB (its folder) and OBS_DOWNLOAD_URL. The folder is not under that of bats,
# since the names of Unix sockets must be short.
obs_start() {
	OBS_LAB=$(mktemp -d /tmp/obs-lab.XXXXXX)
	export OBS_LAB
	"$ROOT/tests/lib/obs-lab" start "$OBS_LAB" >/dev/null 3>&-
	OBS_API=$(sed -n 's/^OBS_SRC_URL=//p' "$OBS_LAB/env")
	export OBS_API OBS_DOWNLOAD_URL=file://$OBS_LAB/data/repos
}

obs_stop() {
	[[ -n ${OBS_LAB:-} ]] || return 0
	"$ROOT/tests/lib/obs-lab" stop "$OBS_LAB" && rm -rf "$OBS_LAB"
}

# obs_api METHOD ROUTE [FILE]: one request, with FILE (- for standard input) as its body.
obs_api() {
	local body=()
	[[ $# -lt 3 ]] || body=(-H 'Content-Type: application/octet-stream' --data-binary "@$3")
	curl -q --silent --show-error --fail-with-body --noproxy '*' --globoff --max-time 120 \
		-X "$1" "${body[@]}" "$OBS_API$2"
}

# obs_project NAME REPOSITORY [PROJECT/REPOSITORY...]: a project with one repository on that path,
# for the lab's architectures. Its config is read from standard input.
obs_project() {
	local name=$1 repository=$2 inner='' item
	for item in "${@:3}"; do
		inner+="<path project=\"${item%/*}\" repository=\"${item#*/}\"/>"
	done
	for item in ${OBS_LAB_ARCHS:-$(uname -m)}; do
		inner+="<arch>$item</arch>"
	done
	obs_api PUT "/source/$name/_meta" - >/dev/null <<-END
		<project name="$name"><title/><description/>
		<repository name="$repository">$inner</repository></project>
	END
	obs_api PUT "/source/$name/_config" - >/dev/null
}

# obs_import PROJECT/REPOSITORY/ARCH RPM...: adds binaries to a repository.
obs_import() {
	local rpm
	for rpm in "${@:2}"; do
		obs_api PUT "/build/$1/_repository/${rpm##*/}" "$rpm" >/dev/null
	done
}

# eventually COMMAND...: repeats it until it succeeds, for up to two minutes.
eventually() {
	local deadline=$((SECONDS + 120))
	while ((SECONDS < deadline)); do
		"$@" >/dev/null 2>&1 && return
		sleep 0.2
	done
	"$@"
}

# obs_is_settled PROJECT: has the scheduler seen every change? Use it with `eventually`.
obs_is_settled() {
	local result
	result=$(obs_api GET "/build/$1/_result") && [[ $result != *'dirty="true"'* &&
		$result != *'code="unknown"'* ]]
}
