#!/usr/bin/env bats
# `resolve --install` against dnf and zypper. SEEDS='1 2 3' picks other random projects, and
# DENSITY=10 takes ten times as many of the real packages.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/resolving.bash
source "$ROOT/tests/lib/resolving.bash"

# agrees TOOL FOLDER...: on every line of requests.tsv. Adds our answers to the file $VERDICTS.
agrees() {
	local repositories=("${@:2}")
	VERDICTS=$BATS_TEST_TMPDIR/verdicts
	resolve_roots --install --roots requests.tsv "${repositories[@]/#/--repo=}" >ours
	"$ROOT/tests/lib/install-verdicts" "$1" requests.tsv "${repositories[@]}" >theirs
	diff -U0 --label "$1 in $PWD" --label ours theirs <(cut -f1,2 ours)
	cat ours >>"$VERDICTS"
}

both_verdicts_occur() {
	echo "# $(count $'\tuninstallable' "$VERDICTS") of $(wc -l <"$VERDICTS") uninstallable" >&3
	(($(count $'\tok' "$VERDICTS") > 0 && $(count $'\tuninstallable' "$VERDICTS") > 0))
}

# agrees_on_sample TOOL STEP NAME...: on every STEPth package name of those real repositories.
agrees_on_sample() {
	local names=("${@:3}") folder
	need_repodata "$3"
	for folder in "${names[@]/#/$OHPCGEN_REPODATA/}"; do
		zcat "$folder"/repodata/*primary.xml.gz | sed -n 's|.*<name>\([^<]*\)</name>.*|\1|p'
	done | LC_ALL=C sort -u |
		awk -v step="$(($2 > ${DENSITY:-1} ? $2 / ${DENSITY:-1} : 1))" \
			'NR % step == 0 { print $0 "\t" $0 }' >requests.tsv
	agrees "$1" "${names[@]/#/$OHPCGEN_REPODATA/}"
}

# agrees_on_random TOOL COUNT: on that many packages of a random project, each with another.
agrees_on_random() {
	awk '{ print $1 " = " $2 }' path*.txt | LC_ALL=C sort -u >builds
	paste builds builds <(tac builds | sed '1~2 s/.*//') | sed 's/\t$//' | head -n "$2" >requests.tsv
	agrees "$1" "${REPOS[@]}"
}

@test "dnf agrees on CentOS Stream 9, with its modules, i686 packages and file lists" {
	agrees_on_sample dnf 10 cs9-baseos cs9-appstream
	both_verdicts_occur
}

@test "dnf agrees on openEuler" {
	agrees_on_sample dnf 40 openeuler20.03
	both_verdicts_occur
}

@test "zypper agrees on SLE 15" {
	agrees_on_sample zypper 100 sle15sp1-basesystem sle15sp1-server-applications
	both_verdicts_occur
}

@test "dnf agrees on random projects" {
	local seed
	for seed in ${SEEDS:-1 2 3 4 5 6}; do
		random_project "$seed" --files
		agrees_on_random dnf 100
		cd ..
	done
	both_verdicts_occur
}

@test "zypper agrees on random projects" {
	local seed
	for seed in ${SEEDS:-1 2}; do
		random_project "$seed" --files
		# zypper reads no file lists.
		sed -i -E 's/; listed [^;]*//g' path*.txt
		for repository in "${REPOS[@]}"; do
			"$ROOT/tests/lib/make-rpmmd" "$repository" <"$repository.txt"
		done
		agrees_on_random zypper 30
		cd ..
	done
	both_verdicts_occur
}

# stream NAME STREAM REQUIRED PACKAGE...: one document of modules.yaml.
stream() {
	cat <<-END
		---
		document: modulemd
		version: 2
		data:
		  name: $1
		  stream: "$2"
		  version: 1
		  context: c$2
		  arch: x86_64
		  summary: A module
		  description: A module
		  license: {module: [MIT]}
		  dependencies: [{requires: {platform: [el9]${3:+, $3}}}]
		  artifacts: {rpms: [$(printf '"%s", ' "${@:4}")]}
		...
	END
}

@test "dnf agrees on streams that are on, off or needed, and on i686 beside x86_64" {
	{
		stream node 16 'tcl: ["8"]' node-0:16-1.x86_64
		stream node 18 '' node-0:18-1.x86_64 npm-0:9-1.x86_64
		stream tcl 8 '' tcl-0:8-1.x86_64
		stream tcl 9 '' tcl-0:9-1.x86_64
		printf '%s\n' --- 'document: modulemd-defaults' 'version: 1' \
			'data: {module: node, stream: "16"}' ...
	} >modules.yaml
	self_providing modular --modules modules.yaml <<-END
		node 16-1
		node 18-1
		node 20-1
		npm 9-1
		tcl 8-1
		tcl 9-1
		fork 1-1; provides node = 30
		libc 1-1; provides libc.so()(64bit)
		libc 1-1 i686; provides libc.so
		a-default 1-1; requires node = 16-1; requires tcl = 8-1
		b-off 1-1; requires npm
		c-masked 1-1; requires node >= 20
		d-other-stream 1-1; requires tcl >= 9
		e-both-arches 1-1; requires libc.so; requires libc.so()(64bit)
		f-foreign 1-1 aarch64
	END
	printf '%s\n' a-default b-off c-masked d-other-stream e-both-arches f-foreign fork |
		sed 's/.*/&\t&/' >requests.tsv
	agrees dnf modular
	same "$(grep $'\tok' ours)" $'a-default\tok\ta-default\tnode\ttcl\ne-both-arches\tok\te-both-arches\tlibc\tlibc'

	run -1 ohpcgen resolve --repo modular --install b-off
	contains "$output" "but npm 9-1 in 'modular' is in the module node:18, which is off"
	contains "$output" "fix: run 'dnf module enable node:18'"
	run -1 ohpcgen resolve --repo modular --install c-masked
	contains "$output" 'is hidden by the module node:16, which is on'

	# OBS has no defaults: the config names each stream, and then it beats a newer plain package.
	: >config
	run -1 ohpcgen resolve --repo modular --prjconf config npm
	contains "$output" "fix: add 'ExpandFlags: module:node-18' to the project config"
	run -0 ohpcgen resolve --repo modular --prjconf config node
	contains "$output" 'node  20-1'
	echo 'ExpandFlags: module:node-16' >config
	run -0 ohpcgen resolve --repo modular --prjconf config node
	contains "$output" 'node  20-1'
	echo 'ExpandFlags: module:tcl-8' >>config
	run -0 ohpcgen resolve --repo modular --prjconf config node
	contains "$output" 'node  16-1'
	run -0 ohpcgen resolve --repo modular node
	contains "$output" 'node  16-1'
}

@test "dnf agrees that kernels stand side by side, and other packages do not" {
	"$ROOT/tests/lib/make-rpmmd" r <<-END
		kernel-core 1-1 ; provides installonlypkg(kernel)
		kernel-core 2-1 ; provides installonlypkg(kernel)
		lib 1-1
		lib 2-1
		old-kmod 1-1 ; requires kernel-core = 1-1
		new-kmod 1-1 ; requires kernel-core = 2-1
		old-app 1-1 ; requires lib = 1-1
		new-app 1-1 ; requires lib = 2-1
	END
	printf '%s\t%s\t%s\n' kmods old-kmod new-kmod apps old-app new-app >requests.tsv
	agrees dnf r
	same "$(cut -f1,2 ours)" $'kmods\tok\napps\tuninstallable'
}
