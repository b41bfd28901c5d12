#!/usr/bin/env bats
# bats file_tags=slow
# A site's year, from descriptions to a node, with the real obs-build, rpm, dnf and Lmod.
# shellcheck source=../lib/build.bash
source "$BATS_TEST_DIRNAME/../lib/build.bash"

# A stand-in for GSL's source, which installs a gsl-config that tells its version.
# shellcheck disable=SC2016 # make expands them
release_gsl() {
	release "gsl-$1" COPYING=Sample NEWS=Sample "gsl-config=#!/bin/sh\necho $1" \
		'configure=#!/bin/bash\necho "PREFIX=${1#*=}" >settings' \
		'Makefile=include settings\nall:\ninstall:\n\tinstall -D -t $(DESTDIR)$(PREFIX)/bin gsl-config'
}

# shellcheck disable=SC2016 # the tests' shell expands it
describe_site() {
	cat >ohpcgen.yaml <<-E
		matrix: {distros: alma9, arches: $ARCH, compilers: gnu14}
		environment: site
		environments: {site: {repos: [distro]}}
	E
	write_files specs "gsl.yaml=extends: gsl
sources: {url: '$URL/gsl-{{version}}.tar.gz', sha256: $(sum gsl-2.7.tar.gz)}
version: 2.7
upstream: {url: '$URL/'}
versions: {2.6: {sha256: $(sum gsl-2.6.tar.gz), module: {default: true}}}
tests: test \$(gsl-config) = {{version}}"
	describe_app 1
	describe_daemon 1.0
}

describe_app() {
	describe app <<-E
		level: compiler
		release: $1
		uses: gsl
		build: {system: script, install: 'mkdir {{staged}}/share; gsl-config >{{staged}}/share/built-with'}
	E
}

describe_daemon() {
	describe guard <<-E
		version: $1
		layout: system
		users: guard
		folders: {path: /var/lib/guard, mode: 0700, owner: guard}
		build:
		  system: script
		  install: |
		    echo 'level={{version}}' | install -D -m 644 /dev/stdin {{destdir}}/etc/guard.conf
		    printf '#!/bin/sh\necho {{version}}\n' | install -D /dev/stdin {{destdir}}/usr/sbin/guardd
		tests: test \$(/usr/sbin/guardd) = {{version}}
	E
}

release_stack() {
	ohpcgen build --clean --parallel 2
	ohpcgen publish rpms -o repo --url "file://$PWD/repo"
	cp repo/alma9/*.repo node.repos/
}

node_dnf() {
	dnf --assumeyes --config "$PWD/dnf.conf" --noplugins --installroot "$PWD/node" --releasever 9 \
		--setopt "reposdir=$PWD/node.repos" --refresh "$@" 3>&-
}

on_node() {
	unshare --pid --fork --mount-proc="$PWD/node/proc" chroot node env -i PATH=/usr/bin:/usr/sbin \
		HOME=/root bash -c ". /etc/profile.d/lmod.sh; $1"
}

# shellcheck disable=SC2016 # the node's shell expands them
@test "a site extends, ships two versions and a daemon, then updates, rebuilds and publishes" {
	((EUID == 0)) || skip 'obs-build needs root'
	"$ROOT/tests/lib/make-sample-distro" distro
	createrepo_c --quiet distro
	write_files . 'dnf.conf=[main]' "node.repos/distro.repo=[distro]\nname=Sample\nbaseurl=file://$PWD/distro\ngpgcheck=0"
	release_gsl 2.6
	release_gsl 2.7
	serve
	describe_site
	ohpcgen check
	release_stack

	node_dnf install system-release
	mkdir -p node/{proc,dev}
	mknod node/dev/null c 1 3
	node_dnf install app-gnu14-ohpc gsl-2.6-gnu14-ohpc guard-ohpc
	same "$(on_node 'module load gnu14 gsl; gsl-config')" 2.6
	same "$(on_node 'module load gnu14 app; gsl-config; cat $APP_DIR/share/built-with')" $'2.7\n2.7'
	contains "$(on_node 'ls -ld /var/lib/guard')" 'drwx------ 2 guard guard'
	echo level=edited >node/etc/guard.conf

	release_gsl 2.8
	run -1 --separate-stderr ohpcgen outdated gsl --variant gsl --json
	same "$(jq -r '.packages[0] | .status + " " + .newest' <<<"$output")" 'outdated 2.8'
	ohpcgen bump gsl 2.8
	describe_daemon 1.1
	ohpcgen build --clean --parallel 2
	# A rebuild that keeps its release would never reach the nodes.
	run -1 ohpcgen publish rpms -o repo
	contains "$output" '[same-name]'
	same "$(rebuilt)" 'gsl guard app'
	describe_app 2
	release_stack
	same "$(rebuilt)" app

	node_dnf upgrade
	same "$(on_node 'module load gnu14 app; gsl-config; cat $APP_DIR/share/built-with')" $'2.8\n2.8'
	same "$(on_node 'module load gnu14 gsl; gsl-config; guardd; cat /etc/guard.conf')" \
		$'2.6\n1.1\nlevel=edited'
}
