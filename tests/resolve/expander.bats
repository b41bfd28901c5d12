#!/usr/bin/env bats
# `resolve --roots` against OBS's own expander. SEEDS='1 2 3' picks other random projects.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/resolving.bash
source "$ROOT/tests/lib/resolving.bash"

# Errors are compared word for word, unless one is a conflict: OBS repeats those for each package
# that runs into them.
comparable() {
	sed -E 's/\tunresolvable\t.*(conflict|obsolete).*/\tunresolvable\tconflict/'
}

# distro_roots FOLDER COUNT [OPTION...]: leaves both answers in the files ours and theirs.
distro_roots() {
	make_solv "$1"
	sed 's/$/\trpm-build\tgcc\tmake/' "$1/buildrequires.tsv" >roots.tsv
	resolve_roots --repo "$1" --roots roots.tsv "${@:3}" >ours
	"$ROOT/tests/lib/obs-expand" --roots roots.tsv "${@:3}" "${1##*/}.solv" >theirs
	same "$(wc -l <ours)" "$2"
}

openeuler_roots() {
	need_repodata openeuler20.03
	distro_roots "$OHPCGEN_REPODATA/openeuler20.03" 2030 "$@"
}

sample_roots() {
	sample_distro sample
	distro_roots sample 8 "$@"
}

@test "a sample's roots match obs-expand with no config" {
	sample_roots
	cmp ours theirs
	same "$(count $'\tunresolvable' ours)" 5
}

@test "a sample's roots match obs-expand with a Prefer line" {
	sample_roots --prjconf sample/config
	cmp ours theirs
	same "$(count $'\tunresolvable' ours)" 2
}

@test "all openEuler roots match obs-expand with no config" {
	openeuler_roots
	cmp ours theirs
	same "$(count $'\tunresolvable' ours)" 574
}

@test "all openEuler roots match obs-expand with a Prefer line" {
	echo 'Prefer: abattis-cantarell-fonts elinks emacs postfix' >config
	openeuler_roots --prjconf config
	cmp ours theirs
	same "$(count $'\tunresolvable' ours)" 41
}

# ties_pass FOLDER STEP: after distro_roots, for every STEPth root that has a tie.
ties_pass() {
	local labels label dependencies
	mapfile -t labels < <(grep $'\tunresolvable\thave choice' ours | cut -f1 | awk "(NR - 1) % $2 == 0")
	for label in "${labels[@]}"; do
		IFS=$'\t' read -ra dependencies < <(grep "^$label"$'\t' roots.tsv | cut -f2-)
		ohpcgen resolve --repo "$1" "${dependencies[@]}" >/dev/null 2>log
		sed -n "s/.*fix: add '\(Prefer: .*\)' to.*/\1/p" log >config
		grep "^$label"$'\t' roots.tsv >one.tsv
		run -0 "$ROOT/tests/lib/obs-expand" --prjconf config --roots one.tsv "${1##*/}.solv"
		contains "$output" "$label"$'\tok\t'
	done
	[[ -s config ]]
}

@test "with no config, a sample's roots that only have ties pass, and the Prefer lines work" {
	sample_roots
	ties_pass sample 1
}

@test "with no config, the openEuler roots that only have ties pass, and the Prefer lines work" {
	openeuler_roots
	ties_pass "$OHPCGEN_REPODATA/openeuler20.03" 90
}

# agrees_under_suse_config FOLDER NAME...: on a root for each package of those repositories in it.
agrees_under_suse_config() {
	local repositories=("${@:2}") name
	for name in "${repositories[@]}"; do
		make_solv "$1/$name"
		zcat "$1/$name"/repodata/*primary.xml.gz |
			sed -n 's|.*<name>\(.*\)</name>.*|\1\t\1|p'
	done >roots.tsv
	# The published modules lack the packages that only OBS has.
	{
		cat /usr/lib/obs-build/configs/sle15.1.conf
		printf '%s\n' 'Preinstall: !*' 'Support: !*' 'Required: !* gcc' 'Ignore: distribution-release'
	} >config
	resolve_roots --roots roots.tsv --prjconf config "${repositories[@]/#/--repo=$1/}" >ours
	"$ROOT/tests/lib/obs-expand" --prjconf config --roots roots.tsv "${repositories[@]/%/.solv}" >theirs
	diff <(comparable <theirs) <(comparable <ours)
}

@test "a sample's packages match obs-expand under SUSE's own config" {
	sample_distro base
	# The verdict on each needs-KEY and meets-KEY rests on a line of the config with that key.
	self_providing extra <<-'END'
		lua51 1-1; provides any-lua
		lua53 1-1; provides any-lua
		needs-prefer 1-1; requires any-lua
		tcsh 1-1
		needs-fileprovides 1-1; requires /bin/csh
		udev-mini 1-1; requires this-is-only-for-build-envs
		needs-ignore 1-1; requires udev-mini
		krb5-mini 1-1
		krb5-devel 1-1
		meets-conflict 1-1; requires krb5-devel; requires krb5-mini
	END
	agrees_under_suse_config . extra base
	same "$(grep -E '^(needs|meets)-' ours | cut -f1,2 | xargs)" \
		'needs-prefer ok needs-fileprovides ok needs-ignore ok meets-conflict unresolvable'
}

@test "SLE's packages match obs-expand under SUSE's own config" {
	need_repodata sle15sp1-basesystem
	agrees_under_suse_config "$OHPCGEN_REPODATA" sle15sp1-server-applications sle15sp1-basesystem
	(($(count $'\tok' ours) > 2000))
}

@test "random repositories, paths and configs match obs-expand" {
	local seed repository
	for seed in ${SEEDS:-$(seq 25)}; do
		random_project "$seed"
		for repository in "${REPOS[@]}"; do
			make_solv "$repository"
		done
		resolve_roots "${REPO_OPTIONS[@]}" --prjconf config --roots roots.tsv >ours
		"$ROOT/tests/lib/obs-expand" --prjconf config --roots roots.tsv "${REPOS[@]/%/.solv}" >theirs
		diff --label "seed $seed" --label ours -U0 <(comparable <theirs) <(comparable <ours)
		cd ..
	done
	# The comparison means little unless each outcome is common.
	local outcome
	for outcome in $'\tok' 'nothing provides' 'got version' 'have choice' 'conflict for providers' \
		'conflicts with' obsoletes; do
		(($(count "$outcome" ./*/ours) > 20))
	done
}
