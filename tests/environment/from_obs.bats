#!/usr/bin/env bats
# Environments read from a real OBS backend.
# shellcheck disable=SC2154

load ../lib/common
load ../lib/obs
load ../lib/repos

setup_file() {
	isolate "$BATS_FILE_TMPDIR"
	export OBS_LAB_ARCHS=x86_64
	obs_start
	local BATS_TEST_TMPDIR=$BATS_FILE_TMPDIR
	stub_rpm base lib 1 'Provides: choice'
	stub_rpm base app 1 'Requires: (lib >= 1 if base-tool)'
	stub_rpm base base-tool 1 'Provides: choice'
	stub_rpm update lib 2 'Provides: choice'
	stub_rpm aside unreached 1
	printf '%s\n' 'Type: spec' 'Prefer: lib' | obs_project base standard
	obs_project aside standard </dev/null
	obs_project addons standard aside/standard </dev/null
	obs_project update standard base/standard </dev/null
	OBS_LAB_ARCHS=aarch64 obs_project arm standard </dev/null
	obs_project home:user AlmaLinux_9 addons/standard arm/standard update/standard <<<'Required: base-tool'
	obs_project old EL_9 base/standard </dev/null
	for project in base update aside; do
		obs_import "$project/standard/x86_64" "$project"/noarch/*.rpm
		eventually is_listed "$project"
	done
}

# is_listed PROJECT: has the scheduler taken in all its RPMs?
is_listed() {
	obs_api GET "/build/$1/standard/x86_64/_repository?view=solv" >listed.solv
	[[ $(dumpsolv listed.solv | grep -c '^solvable:name') == "$(find "$1" -name '*.rpm' | wc -l)" ]]
}

teardown_file() {
	obs_stop
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	echo "obs: {api: '$OBS_API', project: 'home:user'}" >ohpcgen.yaml
}

teardown() {
	stop_servers
	proxy_stop
}

# OBS's own answer, in the form that root gives.
obs_root() {
	printf '%s\n' 'Name: probe' 'Version: 1' "BuildRequires: $*" |
		obs_api POST /build/home:user/AlmaLinux_9/x86_64/_repository/_buildinfo - |
		sed -n 's|.*<bdep name="\([^"]*\)".* version="\([^"]*\)" release="\([^"]*\)".* project="\([^"]*\)" repository="\([^"]*\)".*|\1 \2-\3 \4/\5|p' |
		LC_ALL=C sort
}

@test "the path, the config and the packages are those that OBS uses" {
	same "$(root app choice --env obs)" $'app 1-1 base/standard\nbase-tool 1-1 base/standard\nlib 2-1 update/standard'
	same "$(root app choice --env obs)" "$(obs_root app choice)"
	# Only the last entry's own path is followed.
	run -1 root unreached --env obs
	same "$(obs_root unreached)" ''
}

@test "a project is named in the settings or in --env" {
	cat >>ohpcgen.yaml <<-END
		environments:
		  old: {obs: {api: "$OBS_API", project: old}, distros: {el9: {obs_repository: EL_\$releasever}}}
	END
	same "$(root lib --env old)" 'lib 1-1 base/standard'
	contains "$(root lib --env obs:home:user)" 'lib 2-1 update/standard'
	refused "project 'old' has no repository 'AlmaLinux_9'" lib --env obs:old
	refused "nobody" lib --env obs:nobody
	PLATFORM=(--distro alma9 --arch aarch64)
	refused 'builds for x86_64, not for aarch64' lib --env obs
}

@test "--offline and a snapshot give the same answer with no server" {
	refused 'run once without --offline' app --env obs --offline
	local expected
	expected=$(root app --env obs)
	describe mine <<<'build_requires: app'
	ohpcgen snapshot --env obs "${PLATFORM[@]}"
	contains "$(cat snapshots/obs/*.prjconf)" 'Required: base-tool'
	export no_proxy=none
	refused "$OBS_API" app --env obs
	same "$(root app --env obs --offline)" "$expected"
	same "$(root app --env snapshots/obs)" "$expected"
}

snapshot_through_proxy() {
	rm -rf snapshots "$XDG_CACHE_HOME"
	ohpcgen snapshot --env obs --api "$PROXY" "${PLATFORM[@]}" >/dev/null 2>errors || return
	cat snapshots/obs/*.prjconf
	root app choice --env snapshots/obs
}

@test "whatever a gateway does to a request, a snapshot is right or is not taken" {
	describe mine <<<'build_requires: [app, choice]'
	proxy_start
	local expected count at fault taken
	expected=$(snapshot_through_proxy)
	count=$(proxy_count)
	((count > 8))
	for ((at = 0; at < count; at++)); do
		for fault in "${!GATEWAY_FAULTS[@]}"; do
			echo "$fault at request $at"
			proxy_rules "{\"faults\": [{\"skip\": $at, $(gateway_fault "$fault" 3600)}]}"
			if taken=$(snapshot_through_proxy); then
				same "$taken" "$expected"
			else
				contains "$(<errors)" error:
				[[ ! -e snapshots/obs ]]
			fi
			same "$(proxy_count '"fault": true')" 1
		done
	done
	proxy_rules '{}'
	ohpcgen snapshot --env obs --api "$PROXY" "${PLATFORM[@]}"
	same "$(cat snapshots/obs/*.prjconf && root app choice --env snapshots/obs)" "$expected"
}

@test "a server without the solv view is read through RPM headers" {
	# It answers every view with the headers that the backend gave.
	serve www
	local folder=www/build/base/standard
	mkdir -p www/source/base "$folder/x86_64"
	obs_api GET /source/base/_meta >www/source/base/_meta
	obs_api GET /build/base/standard/_buildconfig >"$folder/_buildconfig"
	obs_api GET '/build/base/standard/x86_64/_repository?view=cpioheaders' >"$folder/x86_64/_repository"
	echo "environments: {e: {obs: {api: '$SERVER', project: base}, obs_repository: standard}}" >ohpcgen.yaml
	same "$(root app base-tool --env e | cut -d ' ' -f 1 | xargs)" 'app base-tool lib'
	contains "$(cat "$REQUESTS")" view=cpioheaders

	truncate -s 3000 "$folder/x86_64/_repository"
	refused 'cut short' app --env e
	echo '<binarylist/>' >"$folder/x86_64/_repository"
	refused 'not a list of packages' app --env e
}

@test "the streams that OBS notes in a .solv file follow the config" {
	perl -MBSSolv - <<-'END'
		sub node { +{name => 'node', version => $_[0], release => 1, arch => 'x86_64',
			provides => ["node = $_[0]-1"], path => "node-$_[0].rpm", id => 'dod', @_[1 .. $#_]} }
		my $pool = BSSolv::pool->new;
		$pool->repofromdata('r', [node(16), node(22, modules => ['node-22'])])->tofile('r.solv');
	END
	echo 'Type: spec' >off.conf
	echo 'ExpandFlags: module:node-22' >on.conf
	same "$(root node --repo r=r.solv --prjconf off.conf)" 'node 16-1 r'
	same "$(root node --repo r=r.solv --prjconf on.conf)" 'node 22-1 r'
}

@test "a server that cannot be reached is named" {
	refused 'http://127.0.0.1:1/' app --env obs --api http://127.0.0.1:1
	contains "$stderr" "--env sample"
}
