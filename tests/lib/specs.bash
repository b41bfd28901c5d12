# For tests of generated specs: what rpm and OBS's parser make of them, and building them.
# shellcheck source=modules.bash
source "$(dirname "${BASH_SOURCE[0]}")/modules.bash"

# as_distro DISTRO: sets AS to rpm's options for that distro. They are written out here, so that
# the tests do not take ohpcgen's word for them.
as_distro() {
	local major=${1//[!0-9]/}
	case $1 in
	leap*) AS=(-D 'suse_version 1500' -D "sle_version 150${1#*.}00" -D 'is_opensuse 1') ;;
	alma*) AS=(-D "rhel $major" -D "almalinux $major" -D "dist .el$major") ;;
	rocky*) AS=(-D "rhel $major" -D "rocky $major" -D "dist .el$major") ;;
	openeuler*) AS=(-D 'openEuler 2') ;;
	esac
}

# spec_query PACKAGE DISTRO RPMSPEC_OPTION...
spec_query() {
	ohpcgen spec "$1" >"$1.spec" 2>/dev/null
	as_distro "$2"
	rpmspec "${AS[@]}" "${@:3}" "$1.spec"
}

# tarball NAME: packs the folder NAME-1.0 as the local source of specs/NAME.yaml.
tarball() {
	mkdir -p "specs/$1"
	tar czf "specs/$1/$1-1.0.tar.gz" "$1-1.0"
}

# build_and_install PACKAGE [RPMBUILD_OPTION...]: on the node whose /opt is ./opt. The RPMs stay in
# ./rpms, and rpmbuild's output in ./build.log.
build_and_install() {
	ohpcgen spec "$1" -o out >/dev/null
	rm -rf rpms
	"$ROOT/tests/lib/stack-sandbox" --keep opt rpmbuild -bb --nodeps -D "_topdir $PWD/top" \
		-D "_sourcedir $PWD/out/$1" -D "_rpmdir $PWD/rpms" -D '_rpmfilename %%{NAME}.rpm' \
		"${@:2}" "out/$1/$1.spec" >build.log 2>&1 || ! tail -n 30 build.log >&2 || return
	on_node opt 'rpm -U --nodeps --force rpms/*.rpm 2>/dev/null'
}

# mistakes ARGUMENT...: what `spec` says of a description that it must refuse.
mistakes() {
	run -2 --separate-stderr ohpcgen spec "$@"
	same "$output" ''
}
