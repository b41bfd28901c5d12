# The sample checkout of tests/data/hand-written, copied to the current folder.
# shellcheck source=checkout.bash
source "$(dirname "${BASH_SOURCE[0]}")/checkout.bash"

WAVE=components/libs/wave/SPECS/wave.spec

# Its matrix has 16 cells.
wave_checkout() {
	cp -r "$ROOT/tests/data/hand-written/." .
	mkdir -p misc/obs
	echo 'matrix: {distros: [leap15.5, alma9], compilers: [gnu14, intel], mpis: [openmpi5, mpich], skip: []}' \
		>ohpcgen.yaml
}

# edited SED_SCRIPT: prints the path of a copy of the spec with that edit, which must change it.
edited() {
	sed -E "$1" "$WAVE" >"${WAVE%/*}/edited.spec"
	if cmp -s "$WAVE" "${WAVE%/*}/edited.spec"; then
		echo "'$1' changes nothing" >&2
	else
		echo "${WAVE%/*}/edited.spec"
	fi
}
