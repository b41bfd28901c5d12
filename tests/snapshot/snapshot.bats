#!/usr/bin/env bats
# Freezing an environment, and checking against the result.
# shellcheck disable=SC2016

load ../lib/common
load ../lib/repos
load ../lib/resolving

setup() {
	isolate "$BATS_TEST_TMPDIR"
	rpmmd oss <<-END
		zlib 1-1
		ohpc-buildroot 1-1 noarch
		ohpc-filesystem 1-1 noarch
		lmod-ohpc 8-1
		make 4-1
		bfd 2.39-1 ; requires zlib ; requires (make if ohpc-buildroot) ; provides shared ; provides b = 1
		unrelated 1-1 ; provides shared
	END
	printf '%s\n' 'bfd 2.41-1 ; requires sframe' 'sframe 1-1' | rpmmd update
	echo 'environments: {site: {repos: [oss, update]}}' >ohpcgen.yaml
	describe mine <<<'build_requires: [bfd]'
}

freeze() {
	ohpcgen snapshot --env site "${PLATFORM[@]}" "$@"
}

@test "a snapshot is sorted text with what can be reached, and no more" {
	run -0 --separate-stderr freeze --json
	same "$(jq -c .platforms <<<"$output")" '[{"distro":"alma9","arch":"x86_64","packages":8}]'
	same "$(cat snapshots/site/alma9-x86_64.oss.packages)" "$(
		cat <<-END
			package bfd 2.39-1 x86_64
			  requires zlib
			  requires (make if ohpc-buildroot)
			  provides b = 1
			  provides shared
			package lmod-ohpc 8-1 x86_64
			package make 4-1 x86_64
			package ohpc-buildroot 1-1 noarch
			package ohpc-filesystem 1-1 noarch
			package zlib 1-1 x86_64
		END
	)"
	LC_ALL=C sort -c snapshots/site/*.names
	run -1 grep -r "$PWD" snapshots
	freeze -o again --no-cache
	diff -r snapshots/site again
	ohpcgen snapshot --env again "${PLATFORM[@]}" -o twice
	diff -r again twice
}

@test "a failure is explained from a snapshot as from the environment" {
	describe mine <<<'build_requires: [bfd >= 2.40, absent]'
	freeze
	run -1 --separate-stderr ohpcgen check-repos --env site "${PLATFORM[@]}"
	local live=$output
	contains "$live" "hides 2.41-1 in 'update'"
	rm -r oss update
	run -1 --separate-stderr ohpcgen check-repos --env snapshots/site "${PLATFORM[@]}"
	same "$output" "$live"
}

@test "a later check says when it asks for something outside the snapshot" {
	freeze
	ohpcgen check-repos --env snapshots/site "${PLATFORM[@]}"
	# The snapshot has one provider of 'shared', and the environment two.
	for line in 'build_requires: [unrelated]' 'build_requires: [shared]' 'requires: [shared]' \
		'build_requires: ["(bfd or unrelated)"]' 'build_requires: [/usr/bin/x]'; do
		describe mine <<<"$line"
		run -1 --separate-stderr ohpcgen check-repos --env snapshots/site "${PLATFORM[@]}" --json
		same "$(jq -r '[.cells[].problems[].kind] | unique[]' <<<"$output")" outside-snapshot
	done
	run -2 ohpcgen check-repos --env snapshots/site --distro leap15.5
	contains "$output" 'leap15.5 on x86_64 is outside the snapshot, which has alma9 on x86_64'
	echo 'ExpandFlags: dorecommends' >weak.conf
	refused 'outside the snapshot' bfd --env snapshots/site --prjconf weak.conf

	freeze --also unrelated
	same "$(root unrelated --env snapshots/site)" 'unrelated 1-1 oss'
}

@test "the config, the rules, priorities, file lists and modules are frozen too" {
	write_node_modules
	rpmmd extra --modules modules.yaml <<-END
		node 16-1.m ; requires /usr/share/dict/words ; provides font(é \\ x)
		node 22-1.m
		words 1-1 ; listed /usr/share/dict/words ; listed /usr/share/doc/words
		bfd 2.0-1
	END
	echo 'Prefer: zlib' >site.conf
	echo 'environments: {site: {rules: solver, prjconf: site.conf, repos: [oss, {url: extra, priority: 5}]}}' >ohpcgen.yaml
	freeze --also node --also 'font(é \ x)'
	same "$(root node bfd --env snapshots/site)" $'bfd 2.0-1 extra\nnode 16-1.m extra\nwords 1-1 extra'
	same "$(cat snapshots/site/*.prjconf)" 'Prefer: zlib'
	lacks "$(cat snapshots/site/*.packages)" /usr/share/doc
	ohpcgen snapshot --env snapshots/site "${PLATFORM[@]}" --also node --also 'font(é \ x)' -o twice
	diff -r snapshots/site twice
}

@test "a snapshot replaces an earlier one whole, and nothing else" {
	ohpcgen snapshot --env site --distro el9 --arch x86_64
	freeze
	lacks "$(ls -A snapshots/site)" rocky9
	same "$(ls -A snapshots)" site
	cp -r snapshots/site before
	rm update/repodata/primary.xml.gz
	run -2 freeze
	diff -r before snapshots/site
	echo mine >snapshots/site/README
	run -2 freeze
	contains "$output" "holds 'README', which is no part of a snapshot"
	run -2 freeze -o .
	[[ -e snapshots/site/README && -e ohpcgen.yaml ]]
}

@test "a snapshot survives CRLF, and mistakes in it are named with their line" {
	freeze
	local expected packages=snapshots/site/alma9-x86_64.update.packages
	expected=$(root bfd --env snapshots/site)
	sed -i 's/$/ \r/; 1s/^/\xef\xbb\xbf/' snapshots/site/*
	same "$(root bfd --env snapshots/site)" "$expected"
	echo '<<<<<<< HEAD' >>"$packages"
	refused "update.packages:4: error: no line here can start with '<<<<<<<'" bfd --env snapshots/site
	printf '%s\n' 'package a 1 noarch' 'requires (a or' >"$packages"
	refused "update.packages:2: error: '(a or' is not a dependency" bfd --env snapshots/site
	rm "$packages"
	refused 'cannot read' bfd --env snapshots/site
	sed -i 's/format: 1/format: 2/' snapshots/site/snapshot.yaml
	refused 'reads snapshots of format 1, not 2' bfd --env snapshots/site
}

# same_roots_from_snapshot FOLDER CONFIG COUNT: for the COUNT lines of its buildrequires.tsv.
same_roots_from_snapshot() {
	local roots=$1/buildrequires.tsv also=()
	mapfile -t also < <(cut -s -f 2- "$roots" | tr '\t' '\n' | sort -u | sed -n 's/^./--also=&/p')
	ohpcgen snapshot --repo "$1" --prjconf "$2" "${PLATFORM[@]}" -o frozen "${also[@]}"
	run -1 --separate-stderr ohpcgen resolve --roots "$roots" "${PLATFORM[@]}" --repo "$1" --prjconf "$2"
	local live=$output
	((${#lines[@]} >= $3))
	run -1 --separate-stderr ohpcgen resolve --roots "$roots" "${PLATFORM[@]}" --env frozen
	same "$output" "$live"
}

@test "a sample's build roots are the same from a snapshot" {
	sample_distro distro
	same_roots_from_snapshot distro distro/config 8
}

@test "real build roots are the same from a snapshot" {
	need_repodata openeuler20.03
	echo 'Prefer: abattis-cantarell-fonts elinks emacs postfix' >real.conf
	same_roots_from_snapshot "$OHPCGEN_REPODATA/openeuler20.03" real.conf 2030
}

@test "the samples have the versions of binutils that tell the story, and say what they are" {
	local environment distro expected
	while read -r environment distro expected; do
		PLATFORM=(--distro "$distro" --arch aarch64)
		run -0 --separate-stderr root binutils-devel --env "$environment"
		contains "$output" "binutils-devel $expected"
		contains "$stderr" "note: '$environment' is a sample"
	done <<-END
		sample leap15.5 2.39-150100.7.40.1 oss
		sample leap15.6 2.41-
		sample alma9 2.35.2-
		sample rocky9 2.35.2-
		sample-updates leap15.5 2.41-150100.7.46.1 sle-update
	END
	ohpcgen snapshot --env sample -o copy
	run -0 --separate-stderr root lmod-ohpc --env copy
	contains "$stderr" 'is a sample'
}

@test "every package in the samples can be installed" {
	local files names
	for distro in leap15.5 leap15.6 alma9 alma10 openeuler24.03; do
		case $distro in
		leap*) files=(ohpc leap "$distro" ohpc-leap) ;;
		alma9) files=(ohpc el9 ohpc-el9) ;;
		alma10) files=(ohpc4 el10) ;;
		*) files=(ohpc4 openeuler) ;;
		esac
		for arch in x86_64 aarch64; do
			mapfile -t names < <(for file in "${files[@]}"; do
				awk -v arch="$arch" '$1 == "package" && (arch == "x86_64" || $4 != "x86_64") { print $2 }' \
					"$ROOT/obs/snapshots/sample/$file.packages"
			done)
			run -0 ohpcgen resolve "${names[@]}" --env sample --distro "$distro" --arch "$arch"
			lacks "$output" warning
		done
	done
}

@test "the whole catalogue passes on both samples" {
	cd "$HOME"
	ohpcgen check-repos --env sample
	ohpcgen check-repos --env sample-updates --distro leap15.5
}
