#!/usr/bin/env bats
# shellcheck disable=SC2016 # much of the text here is for another shell
# shellcheck source=../lib/specs.bash
source "$BATS_TEST_DIRNAME/../lib/specs.bash"

# One spec text serves every family, by define and by flavor, for rpm and for OBS's parser.

rpm_reads() {
	rpmspec -q --srpm --qf '%{NAME}\n' "$@"
	rpmspec -q --buildrequires "$@" | LC_ALL=C sort
}

@test "every pair of families reads the same by define, by flavor, and to OBS" {
	ohpcgen spec otf2 >otf2.spec
	for compiler in gnu9 gnu12 gnu13 gnu14 gnu15 intel arm1 llvm; do
		for mpi in openmpi4 openmpi5 mpich mvapich2 impi; do
			by_define=$(rpm_reads -D "compiler_family $compiler" -D "mpi_family $mpi" otf2.spec)
			contains "$by_define" "otf2-$compiler-$mpi-ohpc"$'\n'
			contains "$by_define" "$compiler-compilers"
			sed "s/@BUILD_FLAVOR@/$compiler-$mpi/" otf2.spec >flavor.spec
			same "$(rpm_reads flavor.spec)" "$by_define"
			same "$("$ROOT/tests/lib/obs-parse" otf2.spec x86_64 "$compiler-$mpi" | grep -v ^- | uniq)" "$by_define"
		done
	done
}

@test "an empty flavor builds the matrix's first families" {
	ohpcgen spec otf2 >otf2.spec
	contains "$("$ROOT/tests/lib/obs-parse" otf2.spec x86_64 '')" otf2-gnu14-openmpi5-ohpc
	printf 'matrix: {compilers: [gnu13, intel], mpis: mpich}\n' >ohpcgen.yaml
	same "$(spec_query otf2 alma9 -q --qf '%{NAME}')" otf2-gnu13-mpich-ohpc
}

@test "an unknown family stops rpm, and OBS too" {
	ohpcgen spec otf2 >otf2.spec
	for define in 'compiler_family gnu1' 'compiler_family gnu140' 'mpi_family openmpi'; do
		run -1 rpmspec -q -D "$define" otf2.spec
		contains "$output" 'unknown family'
		contains "$("$ROOT/tests/lib/obs-parse" otf2.spec x86_64 '' "$define")" unknown-family-
	done
	contains "$("$ROOT/tests/lib/obs-parse" otf2.spec x86_64 gnu14)" unknown-family-gnu14
}

@test "a new family and a new distro are data, and leave the other cells as they were" {
	before=$(spec_query scorep alma9 -P | grep .)
	cat >ohpcgen.yaml <<-'END'
		compilers: {gnu16: {in_specs: true}}
		distros:
		  alma11: {version: 11, classes: [alma, el], rpm: 6.0.0}
	END
	same "$(spec_query scorep alma9 -P | grep .)" "$before"
	run -0 spec_query scorep alma11 -P -D 'compiler_family gnu16'
	contains "$output" gnu16-compilers-ohpc
	contains "$output" fake-gmp
	run -0 ohpcgen query scorep --distro el11 --compiler gnu16 --mpi mpich --arch x86_64 --json
	contains "$output" scorep-gnu16-mpich-ohpc
}

@test "a family that the matrix does not use changes no byte, and can still be asked for" {
	describe lib <<<$'level: mpi\nbuild_requires: {if: compiler >= gnu14 and mpi == openmpi, then: new}'
	ohpcgen spec lib otf2 --lock -o before
	ohpcgen spec lib otf2 --style ohpc -o before/upstream
	printf '%s\n' 'compilers: {gnu16: {}, nvhpc: {requires_exclude: ^libnv}}' 'mpis: {openmpi6: {}}' >ohpcgen.yaml
	ohpcgen spec lib otf2 --lock -o after
	ohpcgen spec lib otf2 --style ohpc -o after/upstream
	diff -r before after
	run -0 ohpcgen query lib --distro alma9 --arch x86_64 --compiler gnu16 --mpi openmpi6 --json
	same "$(jq -r '.cells[].build_requires[]' <<<"$output" | grep -E 'gnu16|new' | sort | xargs)" \
		'gnu16-compilers-ohpc new openmpi6-gnu16-ohpc'

	echo 'matrix: {compilers: [gnu14, gnu16]}' >>ohpcgen.yaml
	contains "$(spec_query lib alma9 -q --buildrequires -D 'compiler_family gnu16')" gnu16-compilers-ohpc
}

@test "generations compare as numbers, and a family's name may begin with another's" {
	describe lib <<<$'level: mpi\nbuild_requires: {if: compiler >= gnu14, then: new, else: old}'
	printf '%s\n' 'compilers: {gnu100: {}, gnu1: {}}' 'matrix: {compilers: [gnu100, gnu1]}' >ohpcgen.yaml
	ohpcgen spec lib >lib.spec
	for pair in gnu1:old gnu9:old gnu14:new gnu100:new intel:old; do
		same "$("$ROOT/tests/lib/obs-parse" lib.spec x86_64 "${pair%:*}-impi" | grep -x 'old\|new')" "${pair#*:}"
		sed "s/@BUILD_FLAVOR@/${pair%:*}-impi/" lib.spec >flavor.spec
		same "$(rpm_reads flavor.spec | grep -x 'old\|new')" "${pair#*:}"
	done
}

@test "a compiler and an MPI may have one name, and neither passes for the other" {
	describe lib <<<'level: mpi'
	printf '%s\n' 'compilers: {nvhpc: {requires: nv-cc}}' 'mpis: {nvhpc: {requires: nv-mpi}}' \
		'matrix: {compilers: [gnu14, nvhpc], mpis: [mpich, nvhpc]}' >ohpcgen.yaml
	ohpcgen spec lib >lib.spec
	same "$(rpm_reads -D 'compiler_family nvhpc' lib.spec | grep ^nv-)" nv-cc
	same "$("$ROOT/tests/lib/obs-parse" lib.spec x86_64 gnu14-nvhpc | grep ^nv-)" nv-mpi
	run -1 rpmspec -q -D 'mpi_family gnu13' lib.spec
}

@test "a --define may use the stack's folders and the flavor" {
	describe lib <<<'level: compiler'
	same "$(spec_query lib alma9 -q --qf '%{RELEASE}' -D 'dist .%{flavor}')" 1.gnu14
	contains "$(spec_query lib alma9 -P -D 'OHPC_CFLAGS -I%{OHPC_UTILS}')" =-I/opt/ohpc/pub/utils
}

@test "Intel's runtime libraries are left out of automatic Requires" {
	describe lib <<<$'level: mpi\nrequires_exclude: ^libx\\.so\nbuild: {system: script, compile: "%{__requires_exclude}"}'
	run -0 spec_query lib alma9 -P -D 'compiler_family intel' -D 'mpi_family impi'
	contains "$output" '|^libmkl_|^libmpi(fort|cxx)?[.]so|^libx\.so'
}

@test "a site's own rebuild is set apart in name, prefix and module" {
	run -0 spec_query cubew alma9 -P -D 'OHPC_CUSTOM_DELIM static'
	contains "$output" cubew-gnu14-static-ohpc
	contains "$output" /opt/ohpc/pub/libs/gnu14/cubew-static/4.8.2
	contains "$output" /moduledeps/gnu14/cubew/4.8.2-static
	lacks "$output" lmod-static
}

@test "the OpenHPC style is a component folder, which includes OHPC_macros" {
	describe lib <<<$'level: mpi\npatches: fix.patch'
	mkdir specs/lib
	touch specs/lib/fix.patch
	run -0 ohpcgen spec lib --style ohpc -o out
	same "$output" $'out/lib/SPECS/lib.spec\nout/lib/SOURCES/fix.patch'
	same "$(grep -B2 '^%include' out/lib/SPECS/lib.spec | xargs)" \
		'%define ohpc_compiler_dependent 1 %define ohpc_mpi_dependent 1 %include %{_sourcedir}/OHPC_macros'
	lacks "$(ohpcgen spec lib)" %include
}

# styles_agree FOLDER [PACKAGE...]: with the OHPC_macros in it. Leaves those specs in ./upstream.
styles_agree() {
	ohpcgen spec "${@:2}" --style ohpc -o upstream >/dev/null 2>&1
	ohpcgen spec "${@:2}" -o plain >/dev/null
	for distro in leap15.6 alma9; do
		as_distro $distro
		for folder in plain/*; do
			name=${folder#*/}
			same "$(rpm_reads "${AS[@]}" -D "_sourcedir $1" "upstream/$name/SPECS/$name.spec")" \
				"$(rpm_reads "${AS[@]}" "$folder/$name.spec")"
		done
	done
}

@test "the OpenHPC style means what the plain style does, with a sample of OHPC_macros" {
	styles_agree "$ROOT/tests/data/samples" papi gsl scorep numpy
}

@test "the OpenHPC style passes OpenHPC's checker, and means what the plain style does" {
	[[ -n ${OHPC_CHECKOUT:-} ]] || skip 'OHPC_CHECKOUT is not set'
	styles_agree "$OHPC_CHECKOUT/components"
	python3 "$OHPC_CHECKOUT/tests/ci/check_spec.py" upstream/*/SPECS/*.spec
}
