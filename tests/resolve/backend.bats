#!/usr/bin/env bats
# `resolve` and `check-repos` against the _buildinfo of a real OBS backend.
# SEEDS='1 2 3' picks other random projects.
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"
# shellcheck source=../lib/resolving.bash
source "$ROOT/tests/lib/resolving.bash"

setup_file() {
	export OBS_LAB_ARCHS=x86_64
	obs_start
}

teardown_file() {
	obs_stop
}

# holds PROJECT COUNT: has the backend indexed that many binaries?
holds() {
	[[ $(obs_api GET "/build/$1/standard/x86_64/_repository?view=binaryversions" |
		grep -c '<binary ') == "$2" ]] && obs_is_settled "$1"
}

# publish PROJECT SPEC: a project whose repository has the RPMs of SPEC.
publish() {
	rpmbuild --quiet -bb --define "_topdir $PWD/$1" --define '__os_install_post %{nil}' "$2" \
		>rpmbuild.log 2>&1 || ! cat rpmbuild.log
	obs_project "$1" standard </dev/null
	local full=$OBS_LAB/data/build/$1/standard/x86_64/:full rpm name count=0
	mkdir -p "$full"
	for rpm in "$1"/RPMS/noarch/*.rpm; do
		name=${rpm##*/}
		cp "$rpm" "$full/${name%%-*}.rpm"
		count=$((count + 1))
	done
	"$OBS_LAB/server/bs_admin" --rescan-repository "$1" standard x86_64
	eventually holds "$1" "$count"
}

# from_backend PROJECT SPEC: "unresolvable", or the root's packages with their versions.
from_backend() {
	local info
	info=$(obs_api POST "/build/$1/standard/x86_64/_repository/_buildinfo" "$2")
	if [[ $info == *'<error>unresolvable'* ]]; then
		echo unresolvable
		return
	fi
	lacks "$info" '<error>'
	sed -nE 's/.*<bdep name="([^"]*)".* version="([^"]*)" release="([^"]*)".*/\1 \2-\3/p' <<<"$info" |
		LC_ALL=C sort | grep -vFwf <(only_in_vm "$info") || true
}

# _buildinfo does not tell a VMinstall that is in the root anyway from one that is not.
only_in_vm() {
	sed -nE 's/.*<bdep name="([^"]*)".* vminstall="1".*/\1/p' <<<"$1" | tee vm-only
}

from_us() {
	local arguments
	mapfile -t arguments <"$1"
	resolve_roots --json "${REPO_OPTIONS[@]}" --prjconf buildconfig "${arguments[@]}" | jq -r '
		.roots[0] | if .status == "ok" then .packages[] | "\(.name) \(.version | sub(".*:"; ""))"
		else .status end' | LC_ALL=C sort | grep -vFwf vm-only || true
}

@test "random projects get the verdicts and the roots that the backend gives them" {
	local seed repository path spec theirs
	for seed in ${SEEDS:-1 2 3}; do
		random_project "$seed" --backend --roots 25
		path=()
		for repository in "${REPOS[@]}"; do
			publish "seed$seed:$repository" "$repository.spec"
			path+=("seed$seed:$repository/standard")
		done
		obs_project "seed$seed" standard "${path[@]}" <config
		obs_api GET "/build/seed$seed/standard/_buildconfig" >buildconfig
		for spec in root*.spec; do
			: >vm-only
			theirs=$(from_backend "seed$seed" "$spec")
			same "$seed $spec $(from_us "${spec%.spec}.args")" "$seed $spec $theirs"
			echo "${theirs//$'\n'/ }" >>../verdicts
		done
		cd ..
	done
	echo "# $(count unresolvable verdicts) of $(wc -l <verdicts) were unresolvable" >&3
	(($(count unresolvable verdicts) > 10 && $(count '^p' verdicts) > 10))
}

# One spec's preamble a line, with ";" between its lines.
awkward_preambles() {
	cat <<-'END'
		BuildRequires: either
		BuildRequires: python%{python3_pkgversion}-devel
		BuildRequires: python3-devel%{?_isa}
		BuildRequires: %(echo one)
		BuildRequires: %{lua:print("one")}
		BuildRequires: %{from_config}
		BuildRequires: rpmlib(FileDigests)
		BuildRequires: (one or gone), two
		BuildRequires: one (two or gone) python3-devel >= 1,two
		BuildRequires: one => 1
		%global both one two;BuildRequires: %both
		%if 0%{?el9};BuildRequires: one;%else;BuildRequires: gone;%endif
		%if 0%{?rhel} >= 9;BuildRequires: one;%else;BuildRequires: gone;%endif
		%if "%{_arch}" != "x86_64";BuildRequires: gone;%endif
		%if "%{version}" != "1.0";BuildRequires: gone;%endif
		BuildArch: noarch;%ifarch x86_64;BuildRequires: gone;%endif
		%bcond_with more;%{?with_more:BuildRequires: gone}
		%if !0%{?el9};BuildConflicts: one;%endif;BuildRequires: one
		%if 0%{?el9};#!BuildIgnore: gone;%endif;BuildRequires: needy
		#!BuildIgnore: gone;BuildRequires: needy
		Requires(pre): %{name}%{?_isa}
	END
}

@test "check-repos reads specs and the joined config as the backend does" {
	local name line lines count=0 info
	{
		printf '%s\n' 'Name: stubs' 'Version: 1' 'Release: 1' 'Summary: S' 'License: MIT' \
			'BuildArch: noarch' %description
		for line in 'one Provides: either' 'two Provides: either' 'needy Requires: gone' \
			'python Provides: python3-devel = 1, python3-devel(x86-64)'; do
			name=${line%% *}
			printf '%s\n' "%package -n $name" 'Summary: S' "${line#* }" "%description -n $name" "%files -n $name"
		done
	} >stubs.spec
	publish stubs stubs.spec
	# To the config's own conditions, a macro of a Macros block is undefined.
	printf '%s\n' 'Type: spec' Macros: '%rhel 9' '%from_config one' :Macros '%if 0%{?rhel}' \
		'Prefer: one' '%endif' | obs_project awkward AlmaLinux_9 stubs/standard
	while IFS=';' read -ra lines; do
		name=case$((count += 1))
		handwritten "$name" "${lines[@]}"
		info=$(obs_api POST /build/awkward/AlmaLinux_9/x86_64/_repository/_buildinfo "specs/$name.spec")
		if [[ $info == *'<error>'* ]]; then echo "$name unresolvable"; else echo "$name ok"; fi
	done < <(awkward_preambles) | LC_ALL=C sort >theirs
	json 1 check-repos --env obs:awkward --api "$OBS_API"
	same "$(statuses)" "$(<theirs)"
	same "$(count ' ok' theirs) $(count unresolvable theirs)" '10 11'
}
