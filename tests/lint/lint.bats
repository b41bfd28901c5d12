#!/usr/bin/env bats
# Each rule, on a spec that has the mistake and on one that only looks like it.
# shellcheck disable=SC2016
# shellcheck source=../lib/lint.bash
source "$BATS_TEST_DIRNAME/../lib/lint.bash"

@test "a sound spec has no findings" {
	component zlib mpi </dev/null
	run -0 --separate-stderr ohpcgen lint --strict
	same "$output" ''
}

@test "parse-error gives rpm's message and line, and the rest go on" {
	component bad standalone <<<'Nonsense: 1'
	component other standalone <<<'Patch0: https://example.org/a.patch'
	same "$(found)" $'bad:9 error parse-error\nother:9 error unapplied-patch'
}

@test "parse-error is a warning when only a build root could parse the spec" {
	component a standalone <<<'%kernel_module_package default'
	same "$(found)" 'a:9 warning parse-error'
}

@test "parse-error says what to write for a foreign BuildArch, and for OBS's -NAME" {
	component a standalone <<<'BuildArch: aarch64'
	component b standalone <<<'BuildRequires: -post-build-checks'
	run -1 ohpcgen lint
	contains "$output" 'a.spec:9: error: No compatible architectures found for build; to build for one architecture only, write ExclusiveArch (x86_64)'
	contains "$output" '#!BuildIgnore: NAME does the same'
}

@test "syntax-too-new is reported for the distros that reach it" {
	component a standalone <<-'EOF'
		%if 0%{?rhel}
		%global two %[1+1]
		%elif 0%{?suse_version}
		%global three %[1+2]
		%endif
		%global text %%[1]
	EOF
	same "$(found --distro leap15.5,alma9)" $'a:11 error syntax-too-new\na:12 error syntax-too-new'
	same "$(found --distro alma9)" ''
	run -1 ohpcgen lint --distro leap15.5,alma9
	contains "$output" 'components/libs/a/SPECS/a.spec:11: error: %elif needs rpm 4.15'
	contains "$output" '(leap15.5) [syntax-too-new]'
}

@test "a mistake in OHPC_macros is reported once, there" {
	printf '%s\n' '%if 0' '%elif 1' '%endif' >>components/OHPC_macros
	component a standalone </dev/null
	component b compiler </dev/null
	same "$(found)" 'OHPC_macros:10 error syntax-too-new'
}

@test "syntax-too-old is an error only where a chosen rpm refuses it" {
	component a standalone <<-'EOF'
		%if "%{?x}" == "word" || 0%{?with_x} > 0
		%endif
	EOF
	same "$(found --rule syntax-too-old)" ''
	component a standalone <<<$'%if %{compiler_family} == gnu14\n%endif'
	same "$(found --rule syntax-too-old)" 'a:9 warning syntax-too-old'
	same "$(found --rule syntax-too-old --distro alma9)" 'a:9 error syntax-too-old'
	component a standalone <<<$'%if %{compiler_family} != "intel"\n%endif'
	same "$(found --rule syntax-too-old)" 'a:9 warning syntax-too-old'
	component a standalone <<<$'Patch1: https://example.org/a.patch\n%description\n%prep\n%patch1 -p1'
	same "$(found --rule syntax-too-old --rule unapplied-patch)" 'a:12 warning syntax-too-old'
}

@test "obs-parser follows the shell through macros and tests" {
	component a standalone <<-'EOF'
		%global major %(echo 3)
		%global tool python%{major}
		BuildRequires: %{tool}
		%if %{major} > 5
		%else
		BuildRequires: old
		Requires: fine-%{major}
		%endif
		BuildRequires: plain
	EOF
	same "$(found)" $'a:11 error obs-parser\na:14 error obs-parser'
}

@test "obs-parser reports just the specs that obs-build reads differently from rpm" {
	local name
	local -A preambles=(
		[comment]=$'# %define x 1\n%if 0%{?x}\nBuildRequires: a\n%endif'
		[continued]=$'%if 0 || \\\n 1\nBuildRequires: a\n%endif'
		[exists]=$'%if %{exists:/etc}\nBuildRequires: a\n%endif'
		[undefine]=$'%bcond_without x\n%undefine with_x\n%if %{with x}\nBuildRequires: a\n%endif'
		[arch]=$'%if "%{_arch}" == "x86_64"\nBuildRequires: a\n%endif'
		[bcond]=$'%bcond x 1\n%if %{with x}\nBuildRequires: a\n%endif'
		[lines]=$'%{?suse_version:\nBuildRequires: a\n}'
		[noarch]=$'BuildArch: noarch\n%ifarch x86_64\nBuildRequires: a\n%endif'
		[shrink]='BuildRequires: %{shrink: a   b}'
		[fine1]=$'# %%define x 1\n%if 0%{?x}\nBuildRequires: a\n%endif'
		[fine2]=$'%global x %(echo a)\n%global x b\nBuildRequires: %{x}'
		[fine3]=$'%bcond_without x\n%if 0%{?suse_version}\n%undefine with_x\n%endif\n%if %{with x}\nBuildRequires: a\n%endif'
		[fine4]=$'%define dep() lib%1-devel\nBuildRequires: %{dep a}\nRequires: %{_bindir}/a'
	)
	rm -r components
	echo 'matrix: {distros: alma10, arches: x86_64}' >ohpcgen.yaml
	mkdir specs
	for name in "${!preambles[@]}"; do
		printf '%s\n' "Name: $name" 'Version: 1' 'Release: 1' 'Summary: s' 'License: MIT' \
			"${preambles[$name]}" '%description' '%files' >"specs/$name.spec"
	done
	same "$(found | sed 's/:[0-9]*//; s/ obs-parser//' | xargs)" \
		'arch warning bcond warning comment warning macro-in-comment comment error continued error exists error lines warning noarch warning shrink warning undefine error'

	ohpcgen query --json >query.json
	for name in comment continued exists undefine fine{1..4}; do
		local by_rpm by_obs
		by_rpm=$(jq -r --arg name "$name" '.cells[] | select(.name == $name).build_requires[]' query.json)
		by_obs=$(perl -I/usr/lib/obs-build -I/usr/lib/build -MBuild=:rpm -e \
			'print @{Build::Rpm::parse(Build::read_config("x86_64", []), shift)->{deps}}' "specs/$name.spec")
		[[ $by_rpm == "$by_obs" ]] || echo "$name"
	done >differing
	same "$(xargs <differing)" 'comment continued exists undefine'
}

@test "obs-only-macro is silent where the macro changes nothing" {
	component a standalone <<-'EOF'
		%if 0%{?centos_version} || 0%{?rhel}
		%endif
		%if 0%{?rhel_version} >= 800 || 0%{?centos_version}
		%endif
	EOF
	same "$(found --distro alma9)" 'a:11 warning obs-only-macro'
}

@test "unexpanded-macro spares doubled signs and the distros' macros" {
	component a compiler <<-'EOF'
		%if "%{compiler_family}" == "gnu14"
		%global flags -O2
		%endif
		Requires: tool-%{verison}
		%description
		%build
		make %{flags} %{_unitdir} %{perl_vendorlib} %%{NAME}
		make %{unknown}
	EOF
	same "$(found --compiler gnu14,intel)" 'a:12 error unexpanded-macro
a:15 error unexpanded-macro
a:16 warning unexpanded-macro'
}

@test "custom-suffix wants the suffix in the prefix" {
	echo '%global OHPC_CUSTOM_PKG_DELIM %{nil}' >>components/OHPC_macros
	component a compiler <<<'%define install_path %{OHPC_LIBS}/a/1.0'
	component b compiler <<<'%define install_path %{OHPC_LIBS}/b%{OHPC_CUSTOM_PKG_DELIM}/1.0'
	component c compiler <<<'%define install_path %{OHPC_LIBS}/%{name}/1.0'
	same "$(found)" 'a:9 warning custom-suffix'
}

@test "prerelease-version wants a tilde" {
	local name
	for name in a:1.5rc1 b:1.5~rc1 c:1.0.2a; do
		component "${name%:*}" standalone </dev/null
		sed -i "s/^Version:.*/Version: ${name#*:}/" components/libs/"${name%:*}"/SPECS/*
	done
	same "$(found)" 'a:5 error prerelease-version'
}

@test "tests of retired and old families, and a compiler in a path" {
	component a mpi <<-'EOF'
		%if "%{mpi_family}" == "openmpi2"
		%endif
		%if "%{compiler_family}" == "gnu9" || "%{compiler_family}" == "gnu12"
		%endif
		%description
		%build
		%if "%{compiler_family}" == "gnu13" || "%{compiler_family}" == "gnu14"
		make LIBS=/opt/ohpc/pub/compiler/gcc/14.2.0/lib64
		%endif
	EOF
	same "$(found)" 'a:9 warning retired-family
a:11 warning old-family-only
a:16 warning compiler-in-path'
}

@test "cross-family names the cells that cross" {
	component a mpi <<-'EOF'
		Requires: hdf5-%{compiler_family}-ohpc
		BuildRequires: fftw-%{compiler_family}-openmpi5-ohpc
		Requires: blas-gnu14-ohpc
	EOF
	run -1 ohpcgen lint --compiler gnu14,intel --mpi openmpi5,mpich
	contains "$output" ':10: error: BuildRequires fftw-COMPILER-openmpi5-ohpc, which is of another MPI family (mpich)'
	contains "$output" ':11: error: Requires blas-gnu14-ohpc, which is of another compiler family (intel)'
	same "$(grep -c cross-family <<<"$output")" 2
}

@test "up-level spares meta-packages" {
	component a compiler <<<'Requires: fftw-%{compiler_family}-%{mpi_family}-ohpc'
	component b standalone <<<'BuildRequires: gsl-gnu14-ohpc'
	component meta standalone <<<'Requires: gsl-gnu14-ohpc'
	component kit compiler <<<$'Requires: mpich-%{compiler_family}-ohpc\n%description\n%build\n%ohpc_setup_compiler'
	same "$(found --rule up-level)" $'a:9 error up-level\nb:9 error up-level'
}

@test "a Requires that is not built for an arch, and is conditional only at build time" {
	component papi standalone <<<'ExclusiveArch: x86_64'
	component a compiler <<-'EOF'
		%ifarch x86_64
		BuildRequires: papi-ohpc
		%endif
		Requires: papi-ohpc
	EOF
	same "$(found a)" $'a:12 error not-built-there\na:12 warning build-only-condition'
	same "$(found a --arch aarch64)" 'a:12 error not-built-there'
	same "$(found a --arch x86_64)" ''
}

@test "build-module-missing follows Requires, but not BuildRequires, of other packages" {
	module_script low | component low standalone
	module_script hidden | component hidden standalone
	(printf '%s\n' 'Requires: low-ohpc' 'BuildRequires: hidden-ohpc' && module_script mid) |
		component mid compiler
	component top mpi <<-'EOF'
		BuildRequires: mid-%{compiler_family}-ohpc
		%description
		%build
		module load mid low/1.0 %{compiler_family}
		module load hidden
		module load optional || true
		if [ -n "$X" ]; then
		module load maybe
		fi
	EOF
	same "$(found top)" 'top:13 error build-module-missing'
	run -1 ohpcgen lint top
	contains "$output" "which no BuildRequires supplies; 'hidden' does"
}

@test "run-module-missing: a BuildRequires alone is not enough" {
	module_script sionlib 'prepend-path LD_LIBRARY_PATH /lib' | component sionlib standalone
	module_script tool | component tool standalone
	(echo 'BuildRequires: sionlib-ohpc tool-ohpc' &&
		module_script otf2 'depends-on sionlib' 'depends-on tool' \
			'if {[info exists env(X)]} { depends-on maybe }' &&
		echo 'echo "depends-on late" >>%{buildroot}%{OHPC_MODULES}/otf2/1.0') | component otf2 compiler
	same "$(found otf2)" 'otf2:14 warning run-module-missing
otf2:15 error run-module-missing
otf2:18 error run-module-missing'
	sed -i 's/^BuildRequires/Requires/; /late/d' components/libs/otf2/SPECS/otf2.spec
	same "$(found otf2)" ''
}

@test "the section after %prep is read as what it is" {
	local prep=$'Source0: https://example.org/a.tar.gz\n%description\n%prep\n%setup'
	component gsl compiler </dev/null
	component a standalone <<<$'Requires: gsl-gnu14-ohpc\n'"$prep"$'\n%build\nmodule load absent'
	(echo "$prep" && module_script b 'depends-on absent' | tail -n +2) | component b standalone
	same "$(found)" $'a:9 error up-level\na:15 error build-module-missing\nb:16 error run-module-missing'
}

@test "modulefile-syntax" {
	module_script a 'module-whatis "A "3" disk"' | component a standalone
	same "$(found)" 'a:13 error modulefile-syntax'
}

@test "patches that are conditional, or never applied" {
	component a standalone <<-'EOF'
		Patch1: one.patch
		Patch2: two.patch
		%if 0%{?suse_version}
		Patch3: three.patch
		%endif
		%description
		%prep
		%patch -P 1 -p 2
		#%%patch -P 2
		%patch -P3
	EOF
	touch components/libs/a/SOURCES/{one,two,three}.patch
	same "$(found)" $'a:10 error unapplied-patch\na:12 warning conditional-patch'
}

@test "sources that are missing, unused, stray, or saved under one name" {
	component a standalone <<-'EOF'
		Source0: https://example.org/a/v1.tar.gz
		Source1: https://example.org/b/v1.tar.gz
		Source2: absent.txt
		Source3: unused.txt
		Source4: https://example.org/c/v1.tar.gz#/c.tar.gz
		%description
		%prep
		%setup -q -a1 -a 4
		cp %{SOURCE2} .
	EOF
	touch components/libs/a/SOURCES/{unused.txt,old.patch,LICENSE,a.changes}
	same "$(found)" 'a:4 warning stray-file
a:10 error source-name-clash
a:11 error missing-source
a:12 warning unused-source'
}

@test "a password or a token in an address, also through a macro" {
	component a standalone <<-'EOF'
		%global site https://me:pw@example.org
		Source0: %{site}/a.tar.gz
		Source1: ftp://anonymous:me@example.org/b@1.tar.gz
		Patch0: https://example.org/1.patch?private_token=abcd#/1.patch
		%description
		%prep
		%autosetup -a1
	EOF
	same "$(found)" 'a:10 error secret-in-address
a:12 error secret-in-address'
}

@test "a source is not missing when the checkout shares it, or has a service for it" {
	component a standalone <<<$'Source0: a.tar\nSource1: OHPC_mod_generator.sh'
	same "$(found --rule missing-source)" $'a:9 error missing-source\na:10 error missing-source'
	contains "$(ohpcgen lint --rule missing-source)" 'add the file or its address'
	mkdir misc/obs/templates
	touch misc/obs/templates/_service.a components/OHPC_mod_generator.sh
	same "$(found --rule missing-source)" ''
}

@test "unnumbered-source matters after OHPC_macros has taken a number" {
	component a standalone <<<$'Source: https://example.org/a.tar.gz\n%description\n%prep\n%setup'
	same "$(found --distro alma9 --rule unnumbered-source)" 'a:9 error unnumbered-source'
	sed -i /Source42/d components/OHPC_macros
	same "$(found --distro alma9)" ''
}

@test "missing-checksum reads ohpc.checksums when there is one" {
	component a standalone <<<$'Source0: https://example.org/a.tar.gz\n%description\n%prep\n%setup'
	same "$(found)" ''
	cd components/libs/a/SOURCES
	echo 'Read this.' >README
	sha512sum --tag README >ohpc.checksums
	same "$(found)" 'a:9 error missing-checksum'
	printf 'SHA512 (a.tar.gz) = %0128d\r\n\n' 0 >>ohpc.checksums
	same "$(found)" ''
	echo 'And this.' >>README
	sha512sum README >>ohpc.checksums
	run -1 ohpcgen lint
	contains "$output" 'ohpc.checksums:1: error: SOURCES/README has changed since'
	contains "$output" "ohpc.checksums:4: error: expected 'SHA512 (FILE) = HEX'"
}

@test "findings in a description point at its own lines" {
	module_script tool | component tool standalone
	describe a <<-'EOF'
		level: compiler
		summary: FIXME
		sources:
		  - url: https://example.org/a-1.0.tar.gz
		requires:
		  - bash
		  - fftw-gnu12-ohpc
		build:
		  system: script # FIXME
		  install: |
		    true
		    module load tool
		  env:
		    - if: compiler == gnu12
		      then: A=1
	EOF
	same "$(found a)" 'a:2 error fixme
a:4 warning missing-checksum
a:7 error cross-family
a:9 error fixme
a:12 error build-module-missing
a:14 warning old-family-only'
	same "$(ohpcgen lint a --json | json '{f["file"] for f in d["findings"]}')" "{'specs/a.yaml'}"
}

@test "a finding has the line and column of its own words, not of the same words elsewhere" {
	echo 'matrix: {distros: alma9}' >ohpcgen.yaml
	describe a <<-'EOF'
		description: Do not module load zed here.
		tests:
		  - module load zed
		switches: {extra: false}
		build:
		  system: script
		  compile:
		    - {if: suse, then: module load zed}
		    - {if: with(extra), then: module load zed x, else: module load zed}
		  install: |
		    true

		    module load other
	EOF
	same "$(ohpcgen lint a --json | json '["{line}:{column}".format(**f) for f in d["findings"]]')" \
		$'9:56\n13:5'
	contains "$(ohpcgen lint a)" 'specs/a.yaml:9:56: error:'
	contains "$(ohpcgen lint a --format github)" 'line=13,col=5'
}

@test "a finding in one of several items that share a line of the spec is on that item" {
	describe a <<-'EOF'
		level: compiler
		build:
		  system: autotools
		  args:
		    - --one
		    - --gcc=/opt/ohpc/pub/compiler/gcc/14.1.0
		    - --three=%[1+1]
	EOF
	same "$(found a)" $'a:6 warning compiler-in-path\na:7 error syntax-too-new'
}

@test "the catalogue has no errors" {
	cd "$HOME"
	run -0 ohpcgen lint --distro leap15.5 --compiler gnu14 --mpi openmpi5
}

@test "waivers in a comment, a description and the workspace file" {
	component a standalone <<-'EOF'
		# ohpcgen: waive unapplied-patch "one": Kept for reference.
		Patch1: https://example.org/one.patch
		Patch2: https://example.org/two.patch
	EOF
	describe b <<<$'sources: [https://example.org/b.tar.gz]\nwaive: {rule: missing-checksum, reason: Nightly.}'
	same "$(found)" 'a:11 error unapplied-patch'
	echo 'waive: [{rule: unapplied-patch, package: a, reason: Later.}]' >>ohpcgen.yaml
	run -0 ohpcgen lint --strict
	contains "$output" '3 waived'
	same "$(ohpcgen lint --json | json '[f["reason"] for f in d["waived"] if f["line"] != 10]')" $'Later.\nNightly.'
}

@test "a waiver that is unknown, unreasoned or unused is reported" {
	component a standalone <<-'EOF'
		# ohpcgen: waive unaplied-patch: A slip.
		# ohpcgen: waive stray-file
		# ohpcgen: waive up-level: Long gone.
	EOF
	same "$(found)" $'a:9 error bad-waiver\na:10 error bad-waiver\na:11 warning unused-waiver'
	run -1 ohpcgen lint --arch x86_64
	contains "$output" "did you mean 'unapplied-patch'?"
	lacks "$output" unused-waiver
}

@test "warnings fail only under --strict, and --format github annotates" {
	component a standalone <<<$'%if 1\nPatch0: https://example.org/a.patch\n%endif\n%description\n%prep\n%patch -P 0'
	run -1 ohpcgen lint --strict
	GITHUB_WORKSPACE=$BATS_TEST_TMPDIR run -0 ohpcgen lint --format github
	contains "$output" '::warning file=work/components/libs/a/SPECS/a.spec,line=10,title=conditional-patch::'
	contains "$output" 'around %25patch alone'
}

@test "a spec saved with CRLF gives the same findings" {
	component a compiler <<<$'Requires: b-gnu12-ohpc\n# ohpcgen: waive up-level: Gone.'
	local before
	before=$(found)
	sed -i 's/$/\r/' components/libs/a/SPECS/a.spec
	same "$(found)" "$before"
	contains "$before" 'a:9 error cross-family'
}

@test "--explain tells of one rule" {
	run -0 ohpcgen lint --explain obs-parser
	contains "$output" 'the word MACRO'
	run -2 ohpcgen lint --explain obs-parse
	contains "$output" "did you mean 'obs-parser'?"
}

findings_have_lines() {
	same "$(ohpcgen lint --json --distro leap15.5 --mpi openmpi5 |
		json '{0 < f["line"] <= len(open(f["file"], "rb").readlines()) for f in d["findings"]}')" '{True}'
}

@test "a sample checkout: every finding points at a line that exists" {
	sample_checkout
	findings_have_lines
}

@test "a real checkout: every finding points at a line that exists" {
	[[ -n ${OHPC_CHECKOUT:-} ]] || skip 'OHPC_CHECKOUT is not set'
	cd "$OHPC_CHECKOUT"
	findings_have_lines
}
