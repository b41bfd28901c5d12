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
		sleep 0.05
	done
	"$@"
}

# obs_is_settled PROJECT: has the scheduler seen every change? Use it with `eventually`.
obs_is_settled() {
	local result
	result=$(obs_api GET "/build/$1/_result") && [[ $result != *'dirty="true"'* &&
		$result != *'code="unknown"'* ]]
}

# obs_install_services: ohpcgen's own, and a stand-in for download_files that copies file: URLs and
# makes up the others.
obs_install_services() {
	cp "$ROOT"/obs/service/* "$OBS_LAB/services/"
	printf '#!/bin/bash\nOHPCGEN_DATA_DIR=%q exec %q "$@"\n' "$ROOT" "$OHPCGEN" >"$OBS_LAB/bin/ohpcgen"
	echo '<service name="download_files"><summary/><description/></service>' \
		>"$OBS_LAB/services/download_files.service"
	cat >"$OBS_LAB/services/download_files" <<-'END'
		#!/bin/bash
		sed -n 's|^Source[0-9]*: *\([a-z]*://\)|\1|p' ./*.spec | while read -r url; do
			if [[ $url == file:* ]]; then cat "${url#file://}"; else echo "$url"; fi >"$2/${url##*/}"
		done
	END
	chmod +x "$OBS_LAB/bin/ohpcgen" "$OBS_LAB"/services/{ohpcgen,download_files}
}

# obs_files PACKAGE, obs_file PACKAGE FILE, obs_revision PACKAGE and obs_packages read $PROJECT.
obs_names() {
	obs_api GET "$1" | sed -n 's/.*<entry name="\([^"]*\)".*/\1/p' | xargs
}

# The backend, unlike the front end, lists flavors too.
obs_packages() {
	obs_names "/source/$PROJECT" | sed 's/ [^ ]*:[^ ]*//g'
}

obs_files() {
	obs_names "/source/$PROJECT/$1"
}

obs_file() {
	obs_api GET "/source/$PROJECT/$1/$2"
}

obs_revision() {
	obs_file "$1" _history | grep -c '<revision '
}

# obs_put PACKAGE FILE: someone else commits standard input as that file.
obs_put() {
	obs_api PUT "/source/$PROJECT/$1/$2" - >/dev/null
}

# obs_flags PACKAGE: its build flags, as "disable:REPOSITORY/ARCH".
obs_flags() {
	obs_file "$1" _meta | python3 -c '
import sys, xml.etree.ElementTree as E
print(*sorted("%s:%s/%s" % (f.tag, f.get("repository", "*"), f.get("arch", "*"))
              for f in E.parse(sys.stdin).findall("build/*")))'
}

# obs_osc ARGUMENT...: osc, with a config of its own for the lab.
obs_osc() {
	printf '[general]\napiurl = %s\ncheck_for_request_on_action = 0\n' "$OBS_API" >"$HOME/lab.oscrc"
	printf '[%s]\nuser = lab\npass = lab\nallow_http = 1\n' "$OBS_API" >>"$HOME/lab.oscrc"
	OSC_CONFIG=$HOME/lab.oscrc osc -A "$OBS_API" "$@"
}

# obs_workspace: a workspace here for a project of this test's own, $PROJECT, on the path
# base/standard. Standard input is added to its matrix, whose other axes have one member.
obs_workspace() {
	PROJECT=home:test:$BATS_TEST_NUMBER
	local text line
	text=$(cat)
	{
		echo "obs: {api: '$OBS_API', project: '$PROJECT'}"
		echo 'environment: lab'
		echo 'environments: {lab: {repos: [], obs_path: base/standard}}'
		echo 'matrix:'
		for line in 'distros: alma9' 'arches: x86_64' 'compilers: gnu14' 'mpis: mpich' 'skip: []'; do
			grep "^${line%%:*}:" <<<"$text" || echo "$line"
		done | sed 's/^/  /'
	} >ohpcgen.yaml
}

# tarball NAME-VERSION: makes one here, and prints the `sources` key for it.
tarball() {
	mkdir -p "upstream/$1"
	echo "This is $1." >"upstream/$1/README"
	tar -C upstream -czf "upstream/$1.tar.gz" "$1"
	echo "sources: [{url: 'file://$PWD/upstream/$1.tar.gz'," \
		"sha256: '$(sha256sum <"upstream/$1.tar.gz" | cut -c-64)'}]"
}

# proxy_start [CERTIFICATE KEY]: obs-proxy in front of the lab. Sets PROXY, its address, and
# PROXY_DIR. Call proxy_stop in teardown.
# shellcheck disable=SC2120
proxy_start() {
	PROXY_DIR=$(mktemp -d "$BATS_TEST_TMPDIR/proxy.XXX")
	proxy_rules '{}'
	"$ROOT/tests/lib/obs-proxy" "$PROXY_DIR" "$OBS_API" "$@" 3>&- &
	PROXY_PIDS+=($!)
	eventually test -e "$PROXY_DIR/url"
	PROXY=$(<"$PROXY_DIR/url")
	export PROXY
}

proxy_stop() {
	local pid
	for pid in "${PROXY_PIDS[@]}"; do
		kill "$pid"
		wait "$pid" || true
	done
}

# proxy_rules JSON: replaces the rules, and forgets the requests so far.
proxy_rules() {
	printf '%s\n' "$1" >"$PROXY_DIR/rules.new"
	mv "$PROXY_DIR/rules.new" "$PROXY_DIR/rules"
	rm -f "$PROXY_DIR/hanging"
	: >"$PROXY_DIR/requests"
}

# What a gateway may do to a request, by name.
declare -gA GATEWAY_FAULTS=(
	[cut]='"do": "cut"'
	[half]='"do": "half"'
	['404-page']='404, "body": "<html>404 page not found</html>"'
	['200-page']='200, "body": "<!DOCTYPE html><html><body>Down for maintenance</body></html>"'
	['200-text']='200, "body": "Down for maintenance"'
	[503]='503'
)

# gateway_fault NAME SECONDS: its part of a rule. A page says that it lasts that long.
gateway_fault() {
	local fault=${GATEWAY_FAULTS[$1]}
	[[ $fault == '"do"'* ]] || fault="\"do\": {\"status\": $fault, \"headers\": {\"Retry-After\": \"$2\"}}"
	echo "$fault"
}

# proxy_count [PATTERN]: the requests since then that match.
proxy_count() {
	grep -cE -- "${1:-.}" "$PROXY_DIR/requests" || true
}
