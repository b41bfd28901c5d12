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

# self_providing FOLDER [OPTION...]: make-rpmmd, with each package providing its name as rpm's do.
self_providing() {
	sed -E 's/^(\S+) ([^ ;]+)[^;]*/&; provides \1 = \2/' | "$ROOT/tests/lib/make-rpmmd" "$@"
}

# sample_distro FOLDER: a made-up repository, with a buildrequires.tsv. Of its eight roots,
# three resolve, three have only ties, and two lack a package. FOLDER/config settles the ties.
sample_distro() {
	self_providing "$1" <<-'END'
		libc 2.28-1; provides libc.so.6()(64bit); requires shell
		shell 5-1; requires libc.so.6()(64bit)
		gcc 7-1; requires libc >= 2.17; requires assembler
		binutils 2.34-1; provides assembler
		make 1:4.2-1; requires shell
		rpm-build 4.15-1; requires make >= 1:4; recommends reports
		packer 1.2-1
		packer-devel 1.2-1; requires packer = 1.2-1; provides pkgconfig(packer) = 1.2
		mailer-a 1-1; provides mailer
		mailer-b 1-1; provides mailer; requires packer
		sans-fonts 1-1 noarch; provides font(:lang=en)
		serif-fonts 1-1 noarch; provides font(:lang=en)
		reports 3-1 noarch; requires mailer; requires font(:lang=en)
		plotter 1-1; requires (font(:lang=en) if packer); requires (packer or gone)
		orphan 1-1; requires gone
		unused 1-1
	END
	tr '|' '\t' >"$1/buildrequires.tsv" <<-'END'
		plain|packer
		by-provides|pkgconfig(packer) >= 1.1|assembler
		own-choice|mailer|mailer-a
		one-tie|mailer
		two-ties|reports
		rich-tie|plotter|packer-devel
		too-old|packer-devel >= 2
		deep-gap|orphan
	END
	echo 'Prefer: mailer-b serif-fonts' >"$1/config"
}
