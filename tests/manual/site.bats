#!/usr/bin/env bats
# The site's pages of the manual, followed with the real rpmbuild, gpg, dnf and Lmod.
# shellcheck disable=SC2016 # the sandbox's shell expands them
# shellcheck source=../lib/build.bash
source "$BATS_TEST_DIRNAME/../lib/build.bash"

# follow_as_root PAGE [HEADING...]: as root of the sandbox $HOST. Like the real sudo, the one here
# drops the function `module`. It keeps HOME, which names the sandbox's rpm database.
follow_as_root() {
	((EUID == 0)) || skip 'installing needs root'
	mkdir -p bin
	printf '%s\n' '#!/bin/bash' 'unset -f module' 'unset BASH_ENV MODULEPATH' 'exec "$@"' |
		install /dev/stdin bin/sudo
	PATH=$PWD/bin:${OHPCGEN%/*}:$PATH run -0 "${HOST[@]}" "$ROOT/tests/lib/run-examples" "$ROOT/$1" "${@:2}"
	contains "$output" 'commands printed what the page says'
}

@test "a site goes from an empty folder to an installed module, and to its next version" {
	HOST=("$ROOT/tests/lib/sample-site")
	mapfile -t sections < <(sed -n '/^## On another machine/d; s/^## //p' "$ROOT/docs/site.md")
	follow_as_root docs/site.md "${sections[@]}"
	same "$(cd repo/alma9/signed-* && echo *)" "$(echo greet-ohpc-1.{0,1}-1.el9.x86_64.rpm)"
}

@test "the same package can be tried on a machine that has nothing of OpenHPC, and no network" {
	cp /etc/profile.d/lmod.sh .
	HOST=("$ROOT/tests/lib/bare-host" bash -c 'cp lmod.sh /etc/profile.d; . ./lmod.sh; exec "$@"' -)
	follow_as_root docs/site.md 'Make up a release' 'Describe it' 'On another machine'
}

@test "a spec and an easyconfig are imported, and an edit is compared" {
	follow docs/existing.md
}

@test "EasyBuild's names can be added to" {
	follow docs/reference/importing.md
}

@test "a release is described, fetched, found outdated, bumped and listed" {
	follow docs/reference/sources.md
}

@test "two nodes' inventories are compared" {
	follow docs/reference/modules.md
}

@test "the installed bootstrap workspace is copied and checked" {
	cp -r "$ROOT/bootstrap" .
	HOST=("$ROOT/tests/lib/bare-host" bash -c 'mkdir -p /usr/share/ohpcgen; mv bootstrap "$_"; exec "$@"' -)
	follow_as_root docs/reference/catalogue.md
}
