#!/usr/bin/env bats
# shellcheck source=../lib/specs.bash
source "$BATS_TEST_DIRNAME/../lib/specs.bash"

# The sample has a package at each level, and gives metis a dependency that it does not have.
@test "the catalogue agrees with a sample of facts, but for the one that is wrong" {
	python3 -c 'import json, sys, yaml; json.dump(yaml.safe_load(sys.stdin), sys.stdout)' \
		<"$ROOT/tests/data/samples/facts.yaml" >facts.json
	run -0 python3 "$ROOT/tests/lib/compare-facts" "$OHPCGEN" facts.json
	same "$output" $'metis requires -absent-ohpc\n3 packages compared'
}

@test "the catalogue agrees with OpenHPC, but for what is listed here" {
	[[ -f $OHPCGEN_FACTS ]] || skip 'OHPCGEN_FACTS names no file'
	run -0 python3 "$ROOT/tests/lib/compare-facts" "$OHPCGEN" "$OHPCGEN_FACTS"
	same "$output" "$(
		grep -v '^#' <<-'END'
			# The version that Spack has a checksum for, as with dimemas.
			cmake modulefile +/opt/ohpc/pub/modulefiles/cmake/3.24.4
			cmake modulefile -/opt/ohpc/pub/modulefiles/cmake/3.24.2
			# The distro's tools serve, as for extrae and opencoarrays.
			dimemas buildrequires -flex-ohpc
			dimemas modulefile +/opt/ohpc/pub/moduledeps/gnu14-openmpi5/dimemas/5.4.1
			dimemas modulefile -/opt/ohpc/pub/moduledeps/gnu14-openmpi5/dimemas/5.4.2
			extrae buildrequires -autoconf-ohpc
			extrae buildrequires -automake-ohpc
			extrae buildrequires -libtool-ohpc
			# A later version in place of patches, as with mumps, scotch and trilinos.
			extrae modulefile +/opt/ohpc/pub/moduledeps/gnu14-openmpi5/extrae/4.2.3
			extrae modulefile -/opt/ohpc/pub/moduledeps/gnu14-openmpi5/extrae/3.8.3
			# One limit serves to build and to run, and PT-Scotch comes with SuperLU_DIST.
			mfem buildrequires +petsc-gnu14-openmpi5-ohpc >= 3.12.0
			mfem buildrequires -petsc-gnu14-openmpi5-ohpc
			mfem buildrequires -ptscotch-gnu14-openmpi5-ohpc
			mfem requires -ptscotch-gnu14-openmpi5-ohpc
			mumps modulefile +/opt/ohpc/pub/moduledeps/gnu14-openmpi5/mumps/5.5.1
			mumps modulefile -/opt/ohpc/pub/moduledeps/gnu14-openmpi5/mumps/5.2.1
			# OpenHPC's limit of 1.8.8 dates from before any phdf5 that it has shipped.
			netcdf-fortran buildrequires +phdf5-gnu14-openmpi5-ohpc
			netcdf-fortran buildrequires -phdf5-gnu14-openmpi5-ohpc >= 1.8.8
			opencoarrays buildrequires -cmake-ohpc
			# There the module depends on these, but the RPM does not require them.
			openmpi requires +hwloc-ohpc
			openmpi requires +libfabric-ohpc
			# There PETSc loads and links OpenBLAS, and gets it only through ScaLAPACK.
			petsc buildrequires +openblas-gnu14-ohpc
			petsc depends_on +openblas
			petsc requires +openblas-gnu14-ohpc
			# As for openmpi.
			pmix requires +hwloc-ohpc
			# There aarch64 requires PAPI, though it is built without.
			scorep requires -papi-ohpc
			scotch modulefile +/opt/ohpc/pub/moduledeps/gnu14/scotch/7.0.1
			scotch modulefile -/opt/ohpc/pub/moduledeps/gnu14/scotch/6.0.6
			# There SuperLU requires OpenBLAS, but is built without.
			superlu buildrequires +openblas-gnu14-ohpc
			# There the RPM requires OpenBLAS, but the module does not load it.
			superlu_dist depends_on +openblas
			# It has only the solvers, which need none of those three.
			trilinos buildrequires +cmake-ohpc >= 3.23
			trilinos buildrequires -boost-gnu14-openmpi5-ohpc
			trilinos buildrequires -netcdf-gnu14-openmpi5-ohpc
			trilinos buildrequires -phdf5-gnu14-openmpi5-ohpc
			trilinos modulefile +/opt/ohpc/pub/moduledeps/gnu14-openmpi5/trilinos/16.0.0
			trilinos modulefile -/opt/ohpc/pub/moduledeps/gnu14-openmpi5/trilinos/13.4.0
			50 packages compared
		END
	)"
}

@test "every spec has valid shell, and the same bytes each time" {
	ohpcgen spec -o first >/dev/null
	(cd / && TZ=Asia/Tokyo LC_ALL=C ohpcgen spec -o "$OLDPWD/second" >/dev/null)
	diff -r first second
	for families in 'leap15.6 intel impi x86_64' 'alma9 gnu14 mpich aarch64'; do
		read -r distro compiler mpi arch <<<"$families"
		as_distro "$distro"
		for spec in first/*/*.spec; do
			rpmspec -P "${AS[@]}" --target "$arch" -D "compiler_family $compiler" -D "mpi_family $mpi" \
				"$spec" >expanded
			sed -n '/^%prep/,/^%files/p' expanded | bash -n
			lacks "$(<expanded)" '{{'
		done
	done
}

@test "no spec has syntax that rpm 4.14 or 4.20 refuses or misreads" {
	ohpcgen spec -o out >/dev/null
	run -1 grep -E '^%(elif|patch[0-9]|bcond |dnl|endif.|else.)|%\[|%\{(upper|lower|expr|gsub)' out/*/*.spec
}

under_a_third_of() {
	local ours
	ours=$(cat "$ROOT"/specs/*.yaml | grep -c .)
	echo "# $ours lines of descriptions, $1 of specs" >&3
	((3 * ours < $1))
}

@test "the descriptions are under a third of the lines that the manual gives for OpenHPC's specs" {
	under_a_third_of "$(grep -oP '^[0-9,]+(?= at commit)' "$ROOT/docs/reference/catalogue.md" | tr -d ,)"
}

@test "the descriptions are under a third of the lines of OpenHPC's specs" {
	[[ -n ${OHPC_CHECKOUT:-} ]] || skip 'OHPC_CHECKOUT is not set'
	ohpcgen spec -o out >/dev/null
	theirs=$(for name in out/*; do cat "$OHPC_CHECKOUT"/components/*/"${name#*/}"/SPECS/*.spec 2>/dev/null; done | grep -c .)
	under_a_third_of "$theirs"
}

@test "the manual lists every description as it is, and calls built only what check-real builds" {
	expected=$(for file in "$ROOT"/specs/*.yaml; do
		name=$(basename "$file" .yaml) tried=evaluated
		! grep -qE "^@test \"$name\" .* built ${name}[ ;]" "$ROOT/tests/real/stack.bats" || tried=built
		! grep -qE "^packages=.*[( ]${name}[ )]" "$ROOT/tests/real/try-scorep" || tried=built
		[[ $tried == evaluated ]] || tried=$(sed -n 's/^version: //p' "$file")
		echo "$name $tried"
	done | sort)
	page=$ROOT/docs/reference/catalogue.md
	same "$({
		sed -nE 's/^\| (\S+) \| ([0-9]\S*) \|.*/\1 \2/p' "$page"
		sed -n '/^The others are only evaluated/,/^$/p' "$page" | tail -n +2 |
			grep -oP '[\w-]+(?=`)' | sed 's/$/ evaluated/'
	} | sort)" "$expected"
	contains "$(<"$page")" "**$(grep -vc evaluated <<<"$expected") of the $(wc -l <<<"$expected") have been built"
}

@test "Leap's libyaml can read the catalogue and the defaults: no bare ':' or '?' inside brackets" {
	run -0 /usr/bin/python3 -c 'import sys, yaml
for path in sys.argv[1:]:
    depth = 0
    for token in yaml.scan(open(path)):
        depth += (token.id in "[{") - (token.id in "]}")
        if depth and getattr(token, "plain", False) and {":", "?"} & set(token.value):
            print(path, token.value)' "$ROOT"/{specs,obs,bootstrap{,/specs}}/*.yaml
	same "$output" ''
}
