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

# openeuler_roots [OPTION...]: leaves both answers in the files ours and theirs.
openeuler_roots() {
	local repository=$OHPCGEN_REPODATA/openeuler20.03
	need_repodata openeuler20.03
	make_solv "$repository"
	sed 's/$/\trpm-build\tgcc\tmake/' "$repository/buildrequires.tsv" >roots.tsv
	resolve_roots --repo "$repository" --roots roots.tsv "$@" >ours
	"$ROOT/tests/lib/obs-expand" --roots roots.tsv "$@" openeuler20.03.solv >theirs
	same "$(wc -l <ours)" 2030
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

@test "with no config, the openEuler roots that only have ties pass, and the Prefer lines work" {
	openeuler_roots
	local labels label dependencies
	mapfile -t labels < <(grep $'\tunresolvable\thave choice' ours | cut -f1 | awk 'NR % 90 == 1')
	for label in "${labels[@]}"; do
		IFS=$'\t' read -ra dependencies < <(grep "^$label"$'\t' roots.tsv | cut -f2-)
		ohpcgen resolve --repo "$OHPCGEN_REPODATA/openeuler20.03" "${dependencies[@]}" >/dev/null 2>log
		sed -n "s/.*fix: add '\(Prefer: .*\)' to.*/\1/p" log >config
		grep "^$label"$'\t' roots.tsv >one.tsv
		run -0 "$ROOT/tests/lib/obs-expand" --prjconf config --roots one.tsv openeuler20.03.solv
		contains "$output" "$label"$'\tok\t'
	done
	[[ -s config ]]
}

@test "SLE's packages match obs-expand under SUSE's own config" {
	need_repodata sle15sp1-basesystem
	local repositories=(sle15sp1-server-applications sle15sp1-basesystem) name
	for name in "${repositories[@]}"; do
		make_solv "$OHPCGEN_REPODATA/$name"
		zcat "$OHPCGEN_REPODATA/$name"/repodata/*primary.xml.gz |
			sed -n 's|.*<name>\(.*\)</name>.*|\1\t\1|p'
	done >roots.tsv
	# The published modules lack the packages that only OBS has.
	{
		cat /usr/lib/obs-build/configs/sle15.1.conf
		printf '%s\n' 'Preinstall: !*' 'Support: !*' 'Required: !* gcc' 'Ignore: distribution-release'
	} >config
	resolve_roots --roots roots.tsv --prjconf config \
		"${repositories[@]/#/--repo=$OHPCGEN_REPODATA/}" >ours
	"$ROOT/tests/lib/obs-expand" --prjconf config --roots roots.tsv "${repositories[@]/%/.solv}" >theirs
	diff <(comparable <theirs) <(comparable <ours)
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
