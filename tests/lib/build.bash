# Small packages to build, and a sandbox to build them in.
# shellcheck source=sources.bash
source "$(dirname "${BASH_SOURCE[0]}")/sources.bash"

# The trees of failed builds stay, so they go where bats clears up.
export TMPDIR=${BATS_TEST_TMPDIR:-$BATS_FILE_TMPDIR}
ARCH=$(uname -m)
# shellcheck disable=SC2034 # the tests use it
OUT=rpms/alma9/$ARCH

# on_host COMMAND...: in a sandbox that lasts for the test, and calls itself AlmaLinux 9.
on_host() {
	printf 'ID="almalinux"\nVERSION_ID="9.4"\nPRETTY_NAME="Sample <Alma>"\n' >../os-release
	OHPCGEN_OS_RELEASE=$PWD/../os-release "$ROOT/tests/lib/stack-sandbox" --keep ../opt "$@"
}

build() {
	on_host "$OHPCGEN" build --nodeps --compiler gnu14 --mpi openmpi5 "$@"
}

# tool NAME LINE...: a package whose one program prints its name.
tool() {
	describe "$1" <<-E
		$(printf '%s\n' "${@:2}")
		build:
		  system: script
		  compile: '${COMPILE:-true}'
		  install: mkdir {{staged}}/bin; printf '#!/bin/sh\necho $1\n' | install /dev/stdin {{staged}}/bin/$1
	E
}

# hand_written NAME BUILD [LINE...]: a spec with the smallest root, whose package has /opt/NAME.
hand_written() {
	write_files . 'ohpcgen.yaml=format: 1'
	mkdir -p "specs/$1"
	printf '%s\n' "Name: $1" 'Version: 1' 'Release: 1' 'Summary: A sample' 'License: MIT' "${@:3}" \
		'%description' '%build' "$2" '%install' 'mkdir -p %{buildroot}/opt' \
		"touch %{buildroot}/opt/$1" '%files' "${FILES:-/opt/$1}" >"specs/$1/$1.spec"
}

statuses() {
	jq -r '.cells[] | "\(.package) \(.status)"' rpms/report.json
}

installed() {
	on_host rpm -qa --qf '%{NAME}\n' | sed '/^ohpc-/d' | sort
}

# The packages that the last run really built.
rebuilt() {
	jq -r '.cells[] | select(.rpms != [] and (.unchanged | not)) | .package' rpms/report.json | xargs
}
