#!/usr/bin/env bats
# `make check-easyconfigs`. Debian 12 has the very archives that these name, checksum and all.
# shellcheck source=real.bash
source "$BATS_TEST_DIRNAME/real.bash"

# imported EASYCONFIG DEBIAN_NAME: imports it, fills in a licence, and builds it.
imported() {
	local name version file
	echo 'format: 1' >ohpcgen.yaml
	run -1 ohpcgen import "$(find "$EASYCONFIGS" -name "$1.eb")" -o specs
	same "$(grep FIXME <<<"$output" | grep -v 'names no licence')" ''
	name=$(basename specs/*.yaml .yaml)
	sed -i '/^# FIXME/d; s/^license: FIXME/license: LicenseRef-Sample/' "specs/$name.yaml"
	version=$(sed -n 's/^version: //p' "specs/$name.yaml")
	file=$(ohpcgen spec "$name" | sed -n "s|%{version}|$version|g; s|^Source0:.*/||p")
	install -D "$("$ROOT/tests/real/debian-source" "$2")" "mirror/$file"
	built --mirror mirror "$name"
}

@test "cliquer" { imported cliquer-1.21-GCCcore-11.3.0 cliquer/bookworm; }
@test "giflib" { imported giflib-5.2.1-GCCcore-11.3.0 giflib/bookworm; }
@test "Jansson" { imported Jansson-2.14-GCC-11.3.0 jansson/bookworm; }
@test "jbigkit" { imported jbigkit-2.1-GCCcore-11.3.0 jbigkit/bookworm; }
@test "libtree" { imported libtree-3.1.1 libtree/bookworm; }
@test "numactl" { imported numactl-2.0.16-GCCcore-12.2.0 numactl/bookworm; }
@test "RECON" { imported RECON-1.08-GCC-11.3.0 repeatmasker-recon/bookworm; }
@test "samclip" { imported samclip-0.4.0-GCCcore-12.3.0 samclip/bookworm; }
