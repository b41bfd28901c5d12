# For the files that disturb a push at each of its requests. Load common.bash and obs.bash first.

setup_file() {
	OBS_LAB_ARCHS=x86_64 obs_start
}

teardown_file() {
	obs_stop
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	obs_workspace <<<'compilers: [gnu14]'
	{ tarball lib-1.0 && echo 'level: compiler'; } | describe lib
	proxy_start
	PUSH=("$OHPCGEN" push --no-check --no-cache --create-project --prune --api "$PROXY")
}

teardown() {
	proxy_stop
}

# Everything about $PROJECT that a push decides, its name aside: meta, files and revisions.
state() {
	local package routes=(_meta '_project/_history?meta=1' _config _project/ohpcgen.packages)
	for package in $(obs_packages); do
		routes+=("$package" "$package/_meta" "$package/_history" "$package/_history?meta=1")
	done
	curl -q -s --noproxy '*' "${routes[@]/#/$OBS_API/source/$PROJECT/}" |
		sed -E "s/$PROJECT/P/g; /<time>|<srcmd5>|<linkinfo/d; s/ (mtime|size)=\"[0-9]*\"//g
			/name=\"(_link|ohpcgen.files|lib-[a-z0-9]*)\"/s/ (src)?md5=\"[0-9a-f]*\"//"
}

# Projects share a package's stored files, which would spare a later push its uploads.
forget_uploads() {
	rm -rf "${OBS_LAB:?}"/data/sources/lib*
}

# at_each PATTERN PREPARE DISTURB: for each request of a push that matches, a fresh project is
# prepared, DISTURB N runs a push that goes wrong there, and a rerun must reach the state of an
# undisturbed push.
at_each() {
	local base=$PROJECT expected places at
	forget_uploads
	$2
	proxy_rules '{}'
	"${PUSH[@]}" --project "$PROJECT"
	mapfile -t places < <(grep -nE "\"request\": \"($1)" "$PROXY_DIR/requests" | cut -d: -f1)
	echo "# at ${#places[@]} of $(proxy_count) requests" >&3
	expected=$(state)
	((${#places[@]} > 5))
	for at in "${places[@]}"; do
		echo "request $at"
		PROJECT=$base:$at
		forget_uploads
		$2 >/dev/null
		$3 $((at - 1)) >/dev/null
		same "$(proxy_count '"fault": true')" 1
		proxy_rules '{}'
		"${PUSH[@]}" --project "$PROJECT" >/dev/null
		same "$(state)" "$expected"
	done
}

# The project as an older workspace left it: another version, and a family that has since gone.
older() {
	[[ -d older ]] || (
		mkdir older && cd older || return
		sed 's/\[gnu14\]/[gnu14, gnu13]/; s/x86_64/[x86_64, aarch64]/; s/skip: \[/&arch == x86_64/' \
			../ohpcgen.yaml >ohpcgen.yaml
		{ tarball lib-0.9 && printf 'level: compiler\nversion: 0.9\n'; } | describe lib
	)
	proxy_rules '{}'
	"${PUSH[@]}" -C older --project "$PROJECT"
}
