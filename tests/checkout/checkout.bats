#!/usr/bin/env bats
# Reading a checkout of OpenHPC.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/checkout.bash
source "$BATS_TEST_DIRNAME/../lib/checkout.bash"
# shellcheck source=../lib/obs.bash
source "$ROOT/tests/lib/obs.bash"

setup() {
	isolate "$BATS_TEST_TMPDIR"
	checkout
	component tool standalone </dev/null
	component blas compiler </dev/null
	component fft mpi </dev/null
	cat >misc/obs/config.2.x <<-'EOF'
		[global]
		dry_run=True  # a comment
		[3.9.0]
		compiler_families=["gnu11"]
		mpi_families=["openmpi3"]
		standalone = ["!tool"]
		compiler_dependent = ["blas"]
		[3.10.0]
		skip_aarch=["-intel\\b",
		            "tool"]  # not there
		compiler_families=["gnu14", "intel"]
		mpi_families=["mpich","impi"]
		mpi_dependent = ["blas", "fft"]
		fft_mpi=["mpich"]
		skip_on_distro_openEuler_22.03 = ["-intel"]
	EOF
}

teardown() {
	obs_stop
}

cells() {
	ohpcgen query --json "$@" | json 'sorted(c["name"] + " " + c["arch"] for c in d["cells"])'
}

@test "the newest section gives families, skips and overrides" {
	same "$(cells)" 'blas-gnu14-ohpc aarch64
blas-gnu14-ohpc x86_64
blas-intel-ohpc x86_64
fft-gnu14-mpich-ohpc aarch64
fft-gnu14-mpich-ohpc x86_64
fft-intel-mpich-ohpc x86_64
tool-ohpc x86_64'
	same "$(cells blas --distro openeuler22.03 --arch x86_64)" 'blas-gnu14-ohpc x86_64'
}

@test "a release has its own families, and only the packages that it rebuilds" {
	same "$(cells --release 3.9 --arch x86_64)" 'blas-gnu11-ohpc x86_64'
	run -2 ohpcgen query --release 4.0
	contains "$output" "no release '4.0'; it has 3.10.0, 3.9.0"
}

@test "an older branch takes its own series' section and distros" {
	rm ohpcgen.yaml
	printf '%s\n' '[2.1.0]' 'compiler_families=["gnu9"]' 'mpi_families=["mpich"]' >>misc/obs/config.2.x
	mkdir -p components/admin/ohpc-release/SPECS
	echo 'Version: 2' >components/admin/ohpc-release/SPECS/release.spec
	same "$(ohpcgen query blas --json --arch x86_64 | json '[c["distro"] + " " + c["compiler"] for c in d["cells"]]')" \
		$'leap15.3 gnu9\nrocky8 gnu9'
	run -2 ohpcgen check-repos blas --distro leap15.3 --offline
	contains "$output" /OpenHPC/2/
}

@test "with no configuration, OHPC_macros gives the families" {
	rm misc/obs/config.2.x
	sed -i s/gnu14/gnu7/ components/OHPC_macros
	same "$(cells blas --arch x86_64)" 'blas-gnu7-ohpc x86_64'
}

@test "the oldest branches, whose macros name no family, get those of their time" {
	rm misc/obs/config.2.x ohpcgen.yaml
	echo '%define OHPC_HOME /opt/ohpc' >components/OHPC_macros
	same "$(ohpcgen query fft --json --arch x86_64 --distro centos7 | json '[c["compiler"] + "-" + c["mpi"] for c in d["cells"]]' | xargs)" \
		'gnu-openmpi gnu-mvapich2 gnu-impi intel-openmpi intel-mvapich2 intel-impi'
}

@test "a mistake in the configuration is given with its line" {
	sed -i 's/\["mpich"\]/mpich/' misc/obs/config.2.x
	run -2 ohpcgen query
	contains "$output" "config.2.x:14: error: 'fft_mpi' must be a list"
}

@test "the spec decides the level, and lint says that the configuration differs" {
	run -0 ohpcgen lint
	contains "$output" 'blas.spec:4: warning: its level is compiler, which counts, but misc/obs/config.2.x lists it at level mpi'
	contains "$output" '0 errors and 1 warning'
}

@test "a package is named after its folder, and an optional MPI gives a second variant" {
	mv components/libs/fft components/libs/pfft
	sed -i '2s/.*/%{!?ohpc_mpi_dependent:%define ohpc_mpi_dependent 1}/
		4s/.*/%if 0%{?ohpc_mpi_dependent}\n&\n%else\nName: fft-%{compiler_family}-ohpc\n%endif/' \
		components/libs/pfft/SPECS/fft.spec
	same "$(ohpcgen query pfft --json --arch x86_64 --compiler gnu14 --mpi mpich |
		json '["{package} {variant} {name}".format(**c) for c in d["cells"]]')" \
		$'pfft None fft-gnu14-mpich-ohpc\npfft pfft-nompi fft-gnu14-ohpc'
}

@test "a description replaces the spec of its name, and keeps its skips" {
	describe tool <<<'version: 2.0'
	same "$(cells tool)" 'tool-ohpc x86_64'
	contains "$(ohpcgen query tool --json)" 'tool-ohpc = 2.0'
}

@test "init leaves a checkout its own matrix" {
	rm ohpcgen.yaml
	ohpcgen init
	same "$(cells blas --release 3.9 --distro alma9 --arch x86_64)" 'blas-gnu11-ohpc x86_64'
}

@test "a bare word in a test is read as the target's rpm reads it" {
	component blas compiler <<-'EOF'
		%if %{compiler_family} == intel || (%{_vendor}=="redhat" && 0%{?rhel} == 8)
		BuildRequires: chosen
		%endif
		%if %(test a == a && echo 1) == 1
		BuildRequires: always
		%endif
	EOF
	same "$(ohpcgen query blas --json --arch x86_64 --distro leap15.5,alma8 |
		json '["{distro} {compiler} {build_requires}".format(**c) for c in d["cells"]]')" \
		"leap15.5 gnu14 ['always']
leap15.5 intel ['always', 'chosen']
alma8 gnu14 ['always', 'chosen']
alma8 intel ['always', 'chosen']"
	run -1 ohpcgen query blas --distro alma9
	contains "$output" 'bad %if condition'
}

@test "a bare Source gets the number that the target's rpm gives it" {
	component tool standalone <<<$'Source: https://example.org/a.tar.gz\n%description\nSource: prose\n%prep\n%setup'
	same "$(ohpcgen query tool --json --arch x86_64 --distro leap15.5,alma9 |
		json '[(c["distro"], sorted(s["number"] for s in c["sources"]), len(c["warnings"])) for c in d["cells"]]')" \
		"('leap15.5', [0, 42], 0)
('alma9', [42, 43], 1)"
	contains "$(ohpcgen query tool --expanded --arch x86_64)" 'Source: prose'
}

@test "a release takes what it does not rebuild from the repositories, not from git" {
	component blas compiler <<<'BuildRequires: tool-ohpc >= 1.0'
	echo 'tool-ohpc 0.9-1' | "$ROOT/tests/lib/make-rpmmd" ../repo
	run -0 ohpcgen check-repos blas --repo ../repo --arch x86_64
	run -1 ohpcgen check-repos --repo ../repo --arch x86_64 --release 3.9.0
	contains "$output" 'needs tool-ohpc >= 1.0'
	run -2 ohpcgen check-repos tool --repo ../repo --release 3.9.0
	contains "$output" "the chosen release does not rebuild 'tool'"
}

@test "a release pushes only what it rebuilds, with OHPC_macros" {
	obs_start
	obs_project base standard <<<'Type: spec'
	obs_workspace </dev/null
	sed -i '/compilers:\|mpis:/d' ohpcgen.yaml
	run -0 ohpcgen push --no-check --create-project --release 3.9
	same "$(obs_packages)" 'blas blas-gnu11'
	same "$(obs_files blas)" 'OHPC_macros blas.spec ohpcgen.files'
}

@test "push takes a package's own services and constraints, but never another spec" {
	obs_start
	obs_project base standard <<<'Type: spec'
	obs_workspace </dev/null
	sed -i '/compilers:\|mpis:/d' ohpcgen.yaml
	mv components/libs components/io-libs
	mkdir misc/obs/{templates,constraints}
	cat >misc/obs/templates/_service.blas <<-'END'
		<!-- A licence. -->
		<services>
		  <service name="manual"><param name="from">!VERSION! !GROUP! !PACKAGE!</param></service>
		  <service name="tar_scm"><param name="filename">git-infra</param></service>
		  <service name="extract_file"><param name="files">*/SPECS/*.spec</param></service>
		</services>
	END
	echo '<service name="manual"><summary/><description/><parameter name="from"/></service>' \
		>"$OBS_LAB/services/manual.service"
	# shellcheck disable=SC2016 # the service's own arguments
	printf '%s\n' '#!/bin/sh' 'echo "$2" >"$4/manual.txt"' >"$OBS_LAB/services/manual"
	chmod +x "$OBS_LAB/services/manual"
	echo '<constraints><hostlabel>big</hostlabel></constraints>' >misc/obs/constraints/blas-gnu11
	run -0 ohpcgen push --no-check --create-project --release 3.9
	same "$(obs_file blas '_service:manual:manual.txt?expand=1')" '3.x io[-]libs blas'
	same "$(obs_file blas _service | grep -c '<service ')" 1
	same "$(obs_files blas-gnu11)" '_constraints _link ohpcgen.files'
	echo '<services>' >misc/obs/templates/_service.blas
	run -2 ohpcgen push --no-check --release 3.9
	contains "$output" "_service.blas' is not XML"
}

@test "a lone spec and a component folder work from anywhere" {
	printf '%s\n' 'Name: lone' 'Version: 1' 'Release: 1' 'Summary: s' 'License: MIT' \
		'%description' '%files' >"$HOME/lone.spec"
	cd "$HOME"
	same "$(cells lone.spec --distro alma9 --arch x86_64)" 'lone x86_64'
	same "$(cells ../work/components/libs/blas --distro alma9 --arch aarch64)" 'blas-gnu14-ohpc aarch64'
}
