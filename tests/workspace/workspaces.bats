#!/usr/bin/env bats
# shellcheck disable=SC2016 # much of the text here is for another shell
# shellcheck source=../lib/specs.bash
source "$BATS_TEST_DIRNAME/../lib/specs.bash"

# Finding a workspace, its settings, and its own templates.

cells() {
	ohpcgen query --json "$@" | jq -r '.cells[] | [.distro, .arch, .compiler, .mpi] | map(. // "-") | join(" ")'
}

@test "the workspace is found upward, or given with -C before or after the command" {
	describe lib </dev/null
	expected=$(ohpcgen spec lib)
	mkdir -p a/b
	same "$(cd a/b && ohpcgen spec lib)" "$expected"
	same "$(cd / && ohpcgen -C "$OLDPWD" spec lib)" "$expected"
	same "$(cd / && ohpcgen spec lib -C "$OLDPWD/a")" "$expected"
	mv ohpcgen.yaml ohpcgen.yml
	mv specs/lib.yaml specs/lib.yml
	same "$(ohpcgen spec lib)" "$expected"
}

@test "openhpc: 4 chooses that series' targets, under the workspace's own" {
	before=$(cells otf2)
	echo 'openhpc: 3' >ohpcgen.yaml
	same "$(cells otf2)" "$before"
	echo 'openhpc: 4' >ohpcgen.yaml
	same "$(cells gsl --arch x86_64 | cut -d' ' -f1,3 | xargs)" \
		'alma10 gnu15 alma10 intel rocky10 gnu15 rocky10 intel openeuler24.03 gnu15'
	cp -r "$ROOT/specs/." specs
	ohpcgen check-repos --env sample
	printf '%s\n' 'matrix: {distros: rocky9}' 'openhpc: 4' >ohpcgen.yaml
	same "$(cells gsl --arch aarch64)" 'rocky9 aarch64 gnu15 -'
	echo 'openhpc: 5' >ohpcgen.yaml
	run -2 ohpcgen query gsl
	contains "$output" 'ohpcgen.yaml:1'
}

@test "a workspace from init follows its 'openhpc' line" {
	ohpcgen init stack
	same "$(cells -C stack otf2)" "$(cells otf2)"
	sed -i 's/^openhpc: 3/openhpc: 4/' stack/ohpcgen.yaml
	same "$(cells -C stack gsl --distro el10 --arch aarch64 | xargs)" 'alma10 aarch64 gnu15 - rocky10 aarch64 gnu15 -'
	lacks "$(cells -C stack gsl)" leap
}

@test "the default matrix is OpenHPC's" {
	same "$(cells otf2 | wc -l)" 40
	same "$(cells otf2 --distro alma9 --arch aarch64)" \
		$'alma9 aarch64 gnu14 openmpi5\nalma9 aarch64 gnu14 mpich'
	same "$(cells papi --arch x86_64 | cut -d' ' -f1 | xargs)" 'leap15.5 leap15.6 alma9 rocky9'
}

@test "targets are taken as people type them" {
	while read -r typed meant; do
		same "$(cells papi --arch AMD64 --distro "$typed" | cut -d' ' -f1 | xargs)" "$meant"
	done <<-'END'
		Leap_15.5 leap15.5
		opensuse-leap-15.5 leap15.5
		openSUSE_Leap_15_6 leap15.6
		leap15 leap15.5 leap15.6
		almalinux9 alma9
		rockylinux:9.4 rocky9
		EL_9 alma9 rocky9
		el10 alma10 rocky10
		openEuler-22.03-LTS-SP3 openeuler22.03
	END
	same "$(cells papi --arch arm64 --distro alma8)" 'alma8 aarch64 - -'
	run -2 ohpcgen query papi --distro leap15.7
	contains "$output" "unknown distro 'leap15.7'; did you mean 'leap15.5'?"
	run -2 ohpcgen query papi --distro el1
}

@test "a skip rule about a family leaves alone the packages that have none" {
	printf 'matrix: {distros: alma9, skip: arch == aarch64 and mpi != mpich}\n' >ohpcgen.yaml
	same "$(cells papi --arch aarch64 2>/dev/null)" 'alma9 aarch64 - -'
	same "$(cells otf2 --arch aarch64 --compiler gnu14 2>/dev/null)" 'alma9 aarch64 gnu14 mpich'
	run -2 ohpcgen query otf2 --arch aarch64 --mpi impi
	contains "$output" 'every chosen cell is skipped'
}

@test "system packages are renamed once, for every description, and keep their version limits" {
	describe lib <<<'build_requires: [numactl-devel >= 2, foo-devel, glibc-langpack-en]'
	echo 'system_packages: {foo-devel: [{if: suse, then: [libfoo-devel, foo-tools]}, {if: el == 8, then: foo8}]}' \
		>>ohpcgen.yaml
	names() { spec_query lib "$1" -q --buildrequires | grep -v ohpc | xargs; }
	same "$(names leap15.5)" 'foo-tools libfoo-devel libnuma-devel >= 2'
	same "$(names alma8)" 'foo8 glibc-langpack-en numactl-devel >= 2'
	same "$(names openeuler22.03)" 'foo-devel numactl-devel >= 2'
}

@test "a test of openEuler's version stops where nothing defines it" {
	describe lib <<<'requires: {if: openeuler >= 24.03, then: newer}'
	run -1 spec_query lib openeuler24.03 -q --requires
	contains "$output" 'needs the macro openeuler_version'
	contains "$(spec_query lib openeuler24.03 -q --requires -D 'openeuler_version 2403')" newer
	lacks "$(spec_query lib alma9 -q --requires)" newer
}

@test "mistakes in the workspace file come out together" {
	printf 'matrx: {}\nmatrix:\n  compilers: [gnu14, intle]\n  skip: with(x)\n' >ohpcgen.yaml
	mistakes papi
	contains "$stderr" "ohpcgen.yaml:1:1: error: unknown key 'matrx'; did you mean 'matrix'?"
	contains "$stderr" "ohpcgen.yaml:3:22: error: unknown compiler family 'intle'; did you mean 'intel'?"
	contains "$stderr" "ohpcgen.yaml:4:9: error: 'with' has a meaning only in a description"
}

@test "two files for one package, or a file under another name, are refused" {
	describe lib </dev/null
	cp specs/lib.yaml specs/other.yaml
	mistakes other
	contains "$stderr" "the package is 'lib', but its file is named after 'other'"
	mv specs/other.yaml specs/lib.yml
	mistakes lib
	contains "$stderr" "both hold the package 'lib'"
}

@test "a workspace overrides a template, and adds a build system" {
	mkdir -p templates/{build,spec}
	echo '{{*in_compile}}scons PREFIX=%{install_path}{{jobs}}' >templates/build/scons.spec
	echo 'module load site-{{name}}' >templates/spec/environment.spec
	describe lib <<<'build: {system: scons}'
	contains "$(ohpcgen spec lib)" $'module load site-lib\nscons PREFIX=%{install_path} %{?_smp_mflags}\n'
	printf 'a\n{{verison}}\n' >templates/build/scons.spec
	mistakes lib
	same "$stderr" "templates/build/scons.spec:2: error: unknown name 'verison'; did you mean 'version'?"
	echo '{{> build/scons.spec}}' >templates/build/scons.spec
	mistakes lib
	contains "$stderr" 'past the limit of 40 levels'
}

@test "spec -o writes nothing unless every package renders" {
	describe good </dev/null
	describe lacking <<<'patches: absent.patch'
	run -2 ohpcgen spec -o out
	contains "$output" "specs/lacking.yaml:1:10: error: there is no file 'absent.patch'"
	[[ ! -e out ]]
}

@test "spec -o - writes to standard output" {
	same "$(ohpcgen spec gsl -o -)" "$(ohpcgen spec gsl)"
	[[ ! -e - ]]
	contains "$(mistakes gsl fftw -o - && echo "$stderr")" '-o DIR'
}
