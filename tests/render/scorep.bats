#!/usr/bin/env bats
# shellcheck disable=SC2016 # much of the text here is for another shell
# shellcheck source=../lib/specs.bash
source "$BATS_TEST_DIRNAME/../lib/specs.bash"

# The case that ohpcgen exists for: one spec, and the right libbfd libraries in every build root.

setup() {
	isolate "$BATS_TEST_TMPDIR"
	ohpcgen spec scorep >scorep.spec
	# A sample of the source: the lines that %prep works on.
	mkdir -p scorep-8.4/{build-{backend,mpi,shmem},src/adapters/compiler/gcc-plugin/fake-gmp}
	echo 'SCOREP_LIBBFD_LIBS="-lbfd"' | tee scorep-8.4/build-{backend,mpi,shmem}/configure >/dev/null
	tar czf scorep-8.4.tar.gz scorep-8.4
}

# in_root DISTRO VERSION: sets AS for a root whose rpm database has that binutils-devel, or none.
in_root() {
	as_distro "$1"
	AS+=(--dbpath "$PWD/db-$2" -D "_topdir $PWD/top" -D "_sourcedir $PWD")
	[[ $2 != none && ! -d db-$2 ]] || return 0
	printf '%s\n' 'Name: binutils-devel' "Version: $2" 'Release: 1' 'Summary: A stub' 'License: MIT' \
		'%description' '%files' >stub.spec
	rpmbuild --quiet -bb "${AS[@]}" -D '_rpmfilename stub.rpm' stub.spec
	rpm -i --justdb --dbpath "$PWD/db-$2" top/RPMS/stub.rpm 2>/dev/null
}

# row DISTRO VERSION LIBRARIES REQUIRES
row() {
	in_root "$1" "$2"
	rpmbuild --quiet -bp --nodeps "${AS[@]}" scorep.spec
	same "$(cat top/BUILD/scorep-8.4/build-*/configure | uniq)" "SCOREP_LIBBFD_LIBS=\"$3\""
	same "$(rpmspec -q --requires "${AS[@]}" scorep.spec | grep binutils)" "$4"
	same "$(rpmspec -q --buildrequires "${AS[@]}" scorep.spec | grep binutils)" binutils-devel
}

@test "Leap 15.5 with the main repository links no libsframe" {
	row leap15.5 2.39 '-lbfd -liberty -lz -ldl' binutils-devel
}

@test "Leap 15.5 with SLE's updates links libsframe, and requires it" {
	row leap15.5 2.41 '-lbfd -liberty -lz -ldl -lsframe' 'binutils-devel >= 2.40'
}

@test "Leap 15.6 decides by sle_version alone" {
	row leap15.6 2.41 '-lbfd -liberty -lz -ldl -lsframe' 'binutils-devel >= 2.40'
	row leap15.6 none '-lbfd -liberty -lz -ldl -lsframe' 'binutils-devel >= 2.40'
}

@test "Alma 9 and Rocky 9 link nothing more" {
	row alma9 2.35.2 -lbfd binutils-devel
	row rocky9 2.35.2 -lbfd binutils-devel
}

@test "versions compare as versions, not as text" {
	row leap15.5 2.9 '-lbfd -liberty -lz -ldl' binutils-devel
	row leap15.5 2.100 '-lbfd -liberty -lz -ldl -lsframe' 'binutils-devel >= 2.40'
}

@test "with no binutils-devel the source package is made, but the build stops" {
	in_root leap15.5 none
	rpmbuild --quiet -bs "${AS[@]}" scorep.spec
	run -1 rpmbuild -bp --nodeps "${AS[@]}" scorep.spec
	contains "$output" 'The version of binutils-devel decides how to build'
}

@test "PAPI is built against, required and loaded on x86_64 only" {
	as_distro alma9
	same "$(rpmspec -P --target x86_64 "${AS[@]}" scorep.spec | grep -E '^\S.* papi(-ohpc)?$' | xargs)" \
		'BuildRequires: papi-ohpc Requires: papi-ohpc module load papi module load papi depends-on papi'
	same "$(rpmspec -P --target aarch64 "${AS[@]}" scorep.spec | grep -i papi | xargs)" --without-papi
}

@test "no compiler's version is in a path, and only the probe starts a shell" {
	same "$(grep -E '/gcc/|%\{?OHPC_COMPILERS|/gnu[0-9]' scorep.spec)" ''
	same "$(grep -c '%(' scorep.spec)" 1
}
