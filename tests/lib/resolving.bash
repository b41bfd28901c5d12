# For bats files that compare `resolve` with other resolvers. Load common.bash first.

# make_solv FOLDER: writes NAME.solv here from a repository's primary.xml, for obs-expand. Like
# OBS's own repositories, it has no file lists.
make_solv() {
	zcat "$1"/repodata/*primary.xml.gz | sed 's|<file[^>]*>[^<]*</file>||g' |
		rpmmd2solv >"${1##*/}.solv"
}

# random_project SEED [OPTION...]: makes the folder SEED, enters it, and sets REPOS to its path and
# REPO_OPTIONS to the same as --repo options.
random_project() {
	local list
	"$ROOT/tests/lib/random-project" "$1" "$1" "${@:2}"
	cd "$1" || return
	REPOS=() REPO_OPTIONS=()
	for list in path*.txt; do
		"$ROOT/tests/lib/make-rpmmd" "${list%.txt}" <"$list"
		REPOS+=("${list%.txt}")
		REPO_OPTIONS+=(--repo "${list%.txt}")
	done
}

# resolve_roots ARGUMENT...: `resolve`, for which a root that fails is no failure.
resolve_roots() {
	ohpcgen resolve --arch x86_64 "$@" || [[ $? == 1 ]]
}

# need_repodata NAME: skips the test unless that real repository is there.
need_repodata() {
	[[ -d $OHPCGEN_REPODATA/$1 ]] || skip "no real metadata: set OHPCGEN_REPODATA"
}

# count PATTERN FILE...: how many lines match.
count() {
	cat "${@:2}" | grep -c -- "$1" || true
}
