#!/usr/bin/env bats
# `compare` and `import` on OpenHPC's own specs. docs/reference/importing.md has the figures.
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

setup() {
	[[ ${OHPC_CHECKOUT-} ]] || skip 'needs OHPC_CHECKOUT'
	isolate "$BATS_TEST_TMPDIR"
	mkdir misc
	cp -r "$OHPC_CHECKOUT/components" .
	cp -r "$OHPC_CHECKOUT/misc/obs" misc/
	mapfile -t TOOLCHAIN < <(grep -lE '^%.*ohpc_(compiler|mpi)_dependent +1' components/*/*/SPECS/*.spec)
}

@test "four in five toolchain specs import whole, and the rest say what is left" {
	whole=0
	for spec in components/*/*/SPECS/*.spec; do
		run --separate-stderr ohpcgen import "$spec"
		echo "# $status $spec" >&3
		# shellcheck disable=SC2154 # run sets it
		case $status in
		0) lacks "$output" FIXME ;;
		1) contains "$output" '# FIXME: ' ;;
		*) same "$status" 2 && contains "$stderr" 'error: ' ;;
		esac
		[[ $status != 0 || " ${TOOLCHAIN[*]} " != *" $spec "* ]] || whole=$((whole + 1))
	done
	echo "# $whole of ${#TOOLCHAIN[@]} toolchain specs import whole" >&3
	((whole * 5 >= ${#TOOLCHAIN[@]} * 4))
}

@test "seeded changes to them are noticed, and harmless edits are not" {
	whole=()
	one=(--distro leap15.5 --arch x86_64 --compiler gnu14 --mpi openmpi5)
	for spec in "${TOOLCHAIN[@]}"; do
		! ohpcgen compare "$spec" "$spec" "${one[@]}" &>/dev/null || whole+=("$spec")
	done
	run -0 "$ROOT/tests/compare/try-edits" 1 6 "${whole[@]}" -- "${one[@]}"
	printf '# %s\n' "${#whole[@]} specs" "${lines[@]}" >&3
	same "$(grep -v ' 0 judged wrongly$' <<<"$output")" ''
}

# both_ways NAME: builds its spec and its import from Debian's source, under the name that they ask for.
both_ways() {
	local spec expanded folder package
	spec=$(echo components/*/"$1"/SPECS/*.spec)
	expanded=$(ohpcgen query --expanded "$spec" --distro leap15.5 --arch x86_64 --compiler gnu14)
	folder=$(sed -n "s/^rm -rf '\(.*\)'$/\1/p" <<<"$expanded" | head -1)
	mkdir -p "$folder" mirror
	tar -xf "$("$ROOT/tests/real/archive" "$1")" -C "$folder" --strip-components 1
	tar -czf "mirror/$(sed -n 's|^Source0:.*/||p' <<<"$expanded")" "$folder"
	rm -f "${spec%/SPECS/*}/SOURCES/ohpc.checksums"
	ohpcgen import "$spec" -o imported
	for package in "$spec" "imported/$1.yaml"; do
		rm -rf rpms
		"$ROOT/tests/lib/stack-sandbox" "$OHPCGEN" build --offline --nodeps --mirror mirror \
			--distro alma9 --compiler gnu14 -D 'OHPC_CFLAGS -O0' -D 'OHPC_CXXFLAGS -O0' "$package" || (($? == 1))
		# Folders, and the licences' place, are ohpcgen's conventions.
		find rpms -name "*.$(uname -m).rpm" -exec rpm -qp --qf '[%{FILEMODES:perms} %{FILENAMES} %{FILELINKTOS}\n]' {} + |
			sed -E '/^d/d; s| /\S*/(licenses\|doc/contrib)/| DOCS/|' | sort >"files.${package##*.}"
	done
	echo "# $1: $(wc -l <files.spec) files; only one way: $(comm -3 files.spec files.yaml | xargs)" >&3
	contains "$(<files.spec)" "/opt/ohpc/pub/libs/gnu14/$1/"
	same "$(grep -vE '/(default|\.version) ' files.yaml)" "$(grep -vE '/(default|\.version) ' files.spec)"
}

@test "metis has the same files both ways" { both_ways metis; }
@test "opari2 has the same files both ways" { both_ways opari2; }
@test "gsl has the same files both ways" { both_ways gsl; }
