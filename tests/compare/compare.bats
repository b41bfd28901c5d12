#!/usr/bin/env bats
# shellcheck disable=SC2016 # the shell in quotes is the spec's
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"
# shellcheck source=../lib/hand-written.bash
source "$ROOT/tests/lib/hand-written.bash"

ONE=(--distro alma9 --arch x86_64 --compiler gnu14 --mpi mpich)

setup() {
	isolate "$BATS_TEST_TMPDIR"
	wave_checkout
}

# differs SED_SCRIPT TEXT and agrees SED_SCRIPT compare the spec with its edit, in one cell.
differs() {
	run -1 ohpcgen compare "$WAVE" "$(edited "$1")" "${ONE[@]}"
	contains "$output" "$2"
}

agrees() {
	run -0 ohpcgen compare "$WAVE" "$(edited "$1")" "${ONE[@]}"
	same "$output" '1 cell: 1 agree, 0 differ'
}

@test "differences are grouped by the cells that share them" {
	run -1 ohpcgen compare "$WAVE" "$(edited 's/bison/flex/; s/libbz2-devel/& xz/; s/strict/precise/; s/-avx/-avx2/')"
	same "$output" "- $WAVE
+ components/libs/wave/SPECS/edited.spec

In every cell
  BuildRequires
    - bison
    + flex

In 8 cells, where suse
  BuildRequires
    + xz

In 8 cells, where arch == x86_64
  %build, in './configure ...'
    - --enable-avx
    + --enable-avx2

In 8 cells, where compiler == intel
  %build
    - export CFLAGS=\"\$CFLAGS -fp-model strict\"
    + export CFLAGS=\"\$CFLAGS -fp-model precise\"

16 cells: 0 agree, 16 differ"
}

@test "JSON names each difference's cells" {
	run -1 ohpcgen compare "$WAVE" "$(edited 's/libbz2-devel/& xz/')" --arch aarch64 --mpi mpich --json
	same "$(jq -c '[.agree, (.cells | length), .differences, .not_compared]' <<<"$output")" \
		'[false,4,[{"aspect":"BuildRequires","within":null,"a":null,"b":"xz","cells":["wave/leap15.5/aarch64/gnu14/mpich","wave/leap15.5/aarch64/intel/mpich"]}],[]]'
}

@test "a revision is compared with the files, a patch's content too" {
	commit_all
	run -0 ohpcgen compare wave@HEAD "${ONE[@]}"
	sed -i s/rough/wild/ components/libs/wave/SOURCES/greeting.patch
	run -1 ohpcgen compare "$WAVE@HEAD" "${ONE[@]}"
	contains "$output" '+ greeting.patch with content'
	commit_all
	run -1 ohpcgen compare wave@HEAD~1 wave@HEAD "${ONE[@]}"
	run -2 ohpcgen compare gsl@HEAD
	contains "$output" "the workspace has no 'gsl' at HEAD"
	run -2 ohpcgen compare wave@nowhere
	contains "$output" "git knows no revision 'nowhere'"
	run -2 ohpcgen compare wave
	contains "$output" 'compare takes two packages'
}

@test "further variants are paired by what follows the package's name" {
	sed -i 's/^%define ohpc_mpi_dependent 1/%{!?ohpc_mpi_dependent:&}/' "$WAVE"
	run -0 ohpcgen compare "$WAVE" "$(edited '1a # A remark.')" "${ONE[@]}"
	same "$output" '2 cells: 2 agree, 0 differ'
}

@test "a patch counts only where it is applied" {
	sed -i 's/^%patch.*/%if 0%{?suse_version}\n&\n%endif/' "$WAVE"
	commit_all
	echo >>components/libs/wave/SOURCES/greeting.patch
	run -1 ohpcgen compare wave@HEAD
	contains "$output" 'In 8 cells, where suse'
	contains "$output" '16 cells: 8 agree, 8 differ'
}

@test "what changes a package is noticed, however small" {
	differs 's/^Release:   3/Epoch: 1\n&/' '+ 1:2.4'
	differs 's/^Requires:  perl/Requires(post): perl/' 'Requires(post)'
	differs 's/^Requires:  perl/&\nAutoReq: no/' 'Autoreq'
	differs 's/^Requires:  perl/&\n%global __requires_exclude ^libx/' '+ __requires_exclude ^libx'
	differs 's/^Requires:  perl/&\n%undefine _hardened_build/' '+ undefined: _hardened_build'
	differs 's/^Requires:  perl/&\n#!BuildIgnore: gcc/' '+ gcc'
	differs 's/^Requires:  perl/&\nExcludeArch: x86_64/' '+ is not built'
	differs 's/-P 0 -p1/-P 0 -p0/' '-p0'
	differs 's/"deep and cold"/deep and cold/' '--with-pond=deep'
	differs 's/^make check/& || :/' '+ make check || :'
	differs 's/^make check/make check \&/' '+ make check &'
	differs 's/^make check/cd tests\n&/' '+ cd tests'
	differs 's/^prepend-path PATH/append-path PATH/' '+ append-path PATH {{prefix}}/bin'
	differs 's/^prepend-path PATH/prepend-path --delim=, PATH/' '--delim'
	differs 's/^setenv WAVE_DEPTH 12/if {[file exists \/x]} {\n&\n}/' '- setenv WAVE_DEPTH 12'
	differs 's/^#%Module1.0//' 'without #%Module'
	differs 's/^conflict ripple/conflict tide/' '+ conflict tide'
	differs 's/^%post$/%pre/' '%pre'
	differs 's/^%doc README/%license README/' '+ %license README'
	differs 's/^%doc README/%attr(0600,root,root) &/' '%attr(0600,root,root)'
}

@test "what only looks the same is told apart" {
	differs 's/^make %.*/make -j1/' '- make {{jobs}}'
	differs 's/--with-fftw/--without-fftw/' '%build, --with fourier'
	differs 's/EOF > %\{buildroot\}/EOF > /' '+ /opt/ohpc/pub/moduledeps'
	differs 's/^Requires:  perl/&\n%{?systemd_requires}/' '+ %{?systemd_requires}'
	differs 's/^Requires:  perl/&\n#!BuildConstraint: hardware:disk:size 9/' 'BuildConstraint'
	differs 's/^Requires:  perl/&\n%global __arch_install_post %{nil}/' '+ __arch_install_post'
	differs '/^%\{__mkdir_p/d' "module's folder"
	local pair base
	base=$(<"$WAVE")
	for pair in 'module load a/1; module load a/2|module load a/2; module load a/1' \
		'export X=$A_VERSION; module load a|module load a; export X=$A_VERSION' \
		'export A=`cc`; export B=/x|export B=/x; export A=`cc`' \
		'. ./o.sh; make $OPTS|. ./o.sh; make' 'N=1; echo $N|echo 1' 'export X=~/a|export X="~/a"' \
		'X_LIB="a b"; cc $X_LIB|X_LIB="a b"; cc "$X_LIB"' '[[ $a =~ a.b ]]|[[ $a =~ "a.b" ]]'; do
		echo "${base/make check/${pair%|*}}" >"$WAVE"
		echo "${base/make check/${pair#*|}}" >"${WAVE%/*}/other.spec"
		run -1 ohpcgen compare "$WAVE" "${WAVE%/*}/other.spec" "${ONE[@]}"
	done
}

@test "order matters where one step depends on another" {
	sed -i 's/^make check/export A=1\nexport B=$A\nexport C=2\nmodule load x\nmodule load y\n&/' "$WAVE"
	agrees '/^export B/{h;d}; /^export C/G'
	agrees '/^module load x/d; s/^module load y/module load y x/'
	differs '/^export A/{h;d}; /^export B/G' 'export B='
	differs '/^module load x/{h;d}; /^make check/G' 'module load x'
	sed -i 's|^prepend-path PATH.*|&\nprepend-path PATH /x|' "$WAVE"
	differs '/^prepend-path PATH %/{h;d}; /^prepend-path PATH .x/G' 'prepend-path PATH'
	agrees '/^prepend-path WAVE/{h;d}; /^setenv WAVE_DEPTH/G'
	sed -i 's/^setenv WAVE_DEPTH.*/unsetenv WAVE_DEPTH\n&/' "$WAVE"
	differs '/^unsetenv/{h;d}; /^setenv WAVE_DEPTH/G' 'WAVE_DEPTH'
}

@test "layout, comments and spelling are no difference" {
	agrees 's/^%build/&\n# A remark.\n/; $ a %changelog\n* Mon Oct 21 2024 A sample\n- A change'
	agrees 's/install_path/where/'
	agrees 's/"deep and cold"/deep\\ and\\ cold/'
	agrees 's/^make DESTDIR=.* install/make install "DESTDIR=%{buildroot}"/'
	agrees '/^OPTIONS.*avx/d; s/\$OPTIONS \|\|/--enable-avx &/'
	agrees 's/^Patch0/Patch7/; s/-P 0/-P 7/'
	agrees 's/^%setup -q/%autosetup -p1/; /^%patch/d'
	agrees '/^Wave follows/{N;s/\n/ /}'
	agrees 's/WAVE_DEPTH 12/WAVE_DEPTH "12"/; s|WAVE_DIR %.*|WAVE_DIR %{OHPC_LIBS}/gnu14/mpich/wave/\\$version|'
}

@test "what cannot be compared is listed, and never agrees" {
	run -1 ohpcgen compare "$WAVE" "$(edited 's/^Summary/Sumary/')" "${ONE[@]}"
	contains "$output" '+ rpm refuses the spec: components/libs/wave/SPECS/edited.spec:12'
	contains "$output" '0 agree, 0 differ, 1 could not be compared in full'
	rm components/libs/wave/SOURCES/greeting.patch
	run -1 ohpcgen compare wave wave "${ONE[@]}"
	contains "$output" "? the file 'greeting.patch' is not there"
	run -1 ohpcgen -C "$ROOT" compare scorep scorep --distro leap15.5 --arch x86_64 --compiler gnu14 --mpi mpich
	contains "$output" '? installed(binutils-devel) is undecided without --env'
	run -0 ohpcgen -C "$ROOT" compare scorep scorep --distro leap15.5 --arch x86_64 --compiler gnu14 --mpi mpich --env sample
}

@test "between two descriptions nothing is set aside" {
	mkdir site
	cd site
	describe pond <<<'build: {system: autotools, args: [--enable-a, --with-b]}'
	commit_all
	describe pond <<<'build: {system: autotools, args: [--with-b, --enable-a]}'
	run -0 ohpcgen compare pond@HEAD --distro alma9
	describe pond <<-E
		build: {system: autotools, args: [--with-b, --enable-a], keep_static: true}
		module: {help: Ripples}
	E
	run -1 ohpcgen compare pond@HEAD --distro alma9
	contains "$output" "module's help"
	contains "$output" 'xargs'
	lacks "$output" 'Set aside'
}

@test "seeded changes are noticed, and harmless edits are not" {
	run -0 "$ROOT/tests/compare/try-edits" 1 20 "$WAVE" -- "${ONE[@]}"
	same "$output" $'20 changes, 0 judged wrongly\n20 harmless edits, 0 judged wrongly'
}
