#!/usr/bin/env bats
# ohpcgen as a stranger gets it: installed, with the source gone.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

# The three ways compile the same text with the same flags, so only the first need do the work.
setup_file() {
	export CC='ccache cc' CCACHE_DIR=$BATS_FILE_TMPDIR/ccache CCACHE_DEPEND=1
	export CCACHE_SLOPPINESS=locale # rpmbuild sets LANG
}

setup() {
	isolate "$BATS_TEST_TMPDIR"
	unset OHPCGEN_DATA_DIR
	version=$(<"$ROOT/VERSION")
	git -c safe.directory='*' clone -q "file://$ROOT" clone
}

# works PREFIX
works() {
	mkdir elsewhere
	run -0 "$1/bin/ohpcgen" -C elsewhere spec scorep
	contains "$output" 'Requires:       binutils-devel >= 2.40'
	run -0 "$1/bin/ohpcgen" -C elsewhere check-repos scorep --distro leap15 --env sample
	run -0 "$1/bin/ohpcgen" init --copy papi stack
	run -0 "$1/bin/ohpcgen" -C stack check-repos --env sample
	contains "$(man -l "$1"/share/man/man1/ohpcgen-check-repos.1*)" --install-env
	[[ -x $1/lib/obs/service/ohpcgen && -s $1/share/ohpcgen/description.schema.json ]]
}

@test "from a clone, with make alone" {
	# As on a new machine, pkg-config knows no library until `deps` has run.
	printf '#!/bin/sh\ntouch has-deps\n' >clone/tools/install-deps
	make -s -C clone -j "$(nproc)" deps install CFLAGS=-O0 PREFIX="$PWD/my prefix" \
		PKG_CONFIG='test -e has-deps && pkg-config'
	rm -rf clone
	works "$PWD/my prefix"
}

@test "from the tarball, with configure" {
	make -s -C clone dist
	tar xf "clone/ohpcgen-$version.tar.gz"
	(cd "ohpcgen-$version" && ./configure -q --prefix=/usr CFLAGS=-O0)
	make -s -C "ohpcgen-$version" -j "$(nproc)" install DESTDIR="$PWD/root"
	rm -rf clone "ohpcgen-$version"
	works "$PWD/root/usr"
}

@test "from the RPM, with the service as a package of its own" {
	make -s -C clone rpm RPMBUILD_FLAGS="--quiet --define 'optflags -O0'"
	same "$(rpm -qlp clone/build/rpm/RPMS/noarch/obs-service-ohpcgen-*.rpm | tail -n 2)" \
		$'/usr/lib/obs/service/ohpcgen\n/usr/lib/obs/service/ohpcgen.service'
	unshare --map-root-user rpm -i --nodeps --root "$PWD/root" clone/build/rpm/RPMS/*/*.rpm
	local soname requires
	requires=$(rpm -qRp clone/build/rpm/RPMS/*/ohpcgen-[0-9]*.rpm)
	for soname in $(strings root/usr/bin/ohpcgen | grep -Ex 'lib[a-z0-9]+\.so\.[0-9]+'); do
		contains "$requires" "$soname("
	done
	rm -rf clone
	works "$PWD/root/usr"
}
