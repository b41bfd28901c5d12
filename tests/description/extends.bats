#!/usr/bin/env bats
# shellcheck source=../lib/build.bash
source "$BATS_TEST_DIRNAME/../lib/build.bash"

# own NAME LINE...: a description with just these lines.
own() {
	write_files . 'ohpcgen.yaml=format: 1' "specs/$1.yaml=$(printf '%s\n' "${@:2}")"
}

@test "a file of a catalogue package's name changes that package, and nothing else of it" {
	ohpcgen spec hdf5 >before
	own hdf5 'extends: hdf5'
	same "$(ohpcgen spec hdf5)" "$(<before)"

	write_files specs/hdf5 'site.patch=--- a/x'
	own hdf5 'extends: hdf5' 'release: 2' 'add: {patches: site.patch, build: {args: --enable-threadsafe}}' \
		'remove: {build: {args: [--enable-fortran, --enable-cxx]}, build_requires: zlib-devel}'
	run -0 ohpcgen spec phdf5
	contains "$output" --enable-parallel
	run -0 ohpcgen spec hdf5
	for kept in --enable-threadsafe --disable-tests site.patch 'Release:        2' '# sha256'; do
		contains "$output" "$kept"
	done
	for gone in --enable-fortran --enable-cxx zlib-devel; do lacks "$output" "$gone"; done

	own hdf5 'extends: hdf5' 'remove: [docs]' 'build: {args: --only-this}'
	run -0 ohpcgen spec hdf5
	lacks "$output" COPYING
	lacks "$output" --disable-tests
}

@test "under another name it stands beside its base, with that one's files and later fixes" {
	release base-1.0
	write_files specs/base 'fix.patch=--- a/README\n+++ b/README\n@@ -1 +1 @@\n-base-1.0\n+fixed'
	COMPILE='grep fixed README' tool base "sources: $URL/base-1.0.tar.gz" 'patches: fix.patch' \
		'variants: {other: {}}'
	own site 'extends: base' 'name: site'
	own site-debug 'extends: site' 'suffix: debug'
	run -0 build site site-debug
	same "$(rebuilt)" 'site site-debug'
	echo 'requires: bash' >>specs/base.yaml
	contains "$(ohpcgen spec site-debug)" 'Requires:       bash'
	run -2 ohpcgen spec other-debug
}

@test "its changes reach a variant with lists of its own, and keep that variant's changes" {
	mkdir data
	ln -s "$ROOT"/{obs,templates} data
	tool base 'requires: [old, plain]' 'recommends: [r1, r2, r3]' 'variants:' \
		'  other: {requires: [old, own], build: {env: A=1}, add: {conflicts: c1}, remove: {recommends: r1}}'
	mv specs data
	mkdir specs
	own base 'extends: base' 'add: {requires: site, build: {env: B=2}}' 'remove: {requires: old}' \
		'variants: {other: {add: {conflicts: c2}, remove: {recommends: r2}}}'
	same "$(OHPCGEN_DATA_DIR=$PWD/data ohpcgen spec other |
		sed -nE 's/^(Requires|Recommends|Conflicts): +(\w+)$/\2/p; s/^export ([AB])=.*/\1/p' | xargs)" \
		'own site r3 c1 c2 A B A B'
}

@test "what stands beside a package takes neither its folder nor its names" {
	places() {
		ohpcgen spec "$1" >one.spec
		rpmspec -q --qf '%{NAME} ' one.spec
		echo '%{install_path} %{module_file}' | cat one.spec - >places.spec
		rpmspec -P places.spec | tail -n 1 | sed 's|/opt/ohpc/pub/||g'
	}
	tool base 'install_dir: fixed' 'names: {rpm: libbase, module: Base}' 'versions: {0.9: }'
	own base-x 'extends: base' 'suffix: x'
	own mine 'extends: base' 'name: mine'
	same "$(for name in base base-0.9 base-x mine; do places $name; done)" "\
libbase-ohpc libs/fixed modulefiles/Base/1.0
libbase-0.9-ohpc libs/base/0.9 modulefiles/Base/0.9
libbase-x-ohpc libs/base-x/1.0 modulefiles/Base/1.0-x
mine-ohpc libs/mine/1.0 modulefiles/mine/1.0"
}

@test "another version is never made from the base's own source" {
	own new 'extends: base' 'name: new' 'version: 2'
	for source in '{url: "https://example.org/4711", file: "base-{{version}}.tar.gz"}' base-1.0.tar.gz \
		'{git: "https://example.org/b.git", tag: stable, file: "base-{{version}}.tar"}' \
		'{if: el, then: "https://example.org/{{version}}.tar", else: "https://example.org/1.0.tar"}'; do
		tool base "sources: $source"
		run -2 ohpcgen spec new
		contains "$output" 'the first source does not change with the version'
	done
	tool base 'sources: https://example.org/1.0.tar' 'release: 7'
	own new 'extends: base' 'name: new' 'version: 2' 'sources: https://example.org/2.tar'
	contains "$(ohpcgen spec new)" 'Release:        1%'
}

@test "a pinned version does not keep the checksum of another, and bump gives it its own" {
	release base-1.0
	release base-0.9
	release base-1.1
	tool base "sources: {url: '$URL/base-{{version}}.tar.gz', sha256: $(sum base-1.0.tar.gz)}"
	cp specs/base.yaml untouched
	own base-old 'extends: base' 'suffix: old' 'version: 0.9'
	lacks "$(ohpcgen spec base-old)" sha256
	ohpcgen bump base-old 0.9
	contains "$(ohpcgen spec base-old)" "sha256 $(sum base-0.9.tar.gz)"

	own base-new 'extends: base' 'suffix: new'
	ohpcgen bump base-new 1.1
	same "$(<specs/base-new.yaml)" "extends: base
version: 1.1
sha256: $(sum base-1.1.tar.gz)
suffix: new"
	ohpcgen bump base-new 0.9
	contains "$(ohpcgen spec base-new)" "sha256 $(sum base-0.9.tar.gz)"
	cmp untouched specs/base.yaml
}

@test "the source service renders it from the lock alone" {
	tool base 'requires: bash' 'versions: {0.9: }'
	tool user 'uses: base < 1'
	own site 'extends: user' 'name: site' 'add: {requires: sed}'
	ohpcgen spec site --lock -o pushed
	mv pushed/site/site.spec expected
	cp specs/site.yaml pushed/site
	mkdir out
	(cd pushed/site && ohpcgen service --outdir "$OLDPWD/out")
	diff expected out/site.spec
	grep -q 'base-0.9.* = 0.9' expected
}

@test "mistakes are told at their own place" {
	refused() {
		own "$1" "${@:3}"
		run -2 ohpcgen spec "$1"
		contains "$output" "$2"
		rm "specs/$1.yaml"
	}
	refused gsl "gsl.yaml:2:24: error: there is no '--disable-statc' to remove; did you mean '--disable-static'?" \
		'extends: gsl' 'remove: {build: {args: --disable-statc}}'
	refused gsl "'version' is no list" 'extends: gsl' 'add: {version: 2}'
	refused gsl "'license' cannot be removed" 'extends: gsl' 'remove: license'
	refused mine "mine.yaml:1:10: error: the package is still 'gsl'" 'extends: gsl'
	refused mine "no other description 'gls' to extend; did you mean 'gsl'?" 'extends: gls'
	own one 'extends: two' 'name: one'
	refused two "'extends' leads back" 'extends: one' 'name: two'
	tool fixed 'sources: https://example.org/fixed-1.0.tar.gz'
	refused new 'the first source does not change with the version' 'extends: fixed' 'name: new' 'version: 2'
	tool alone 'add: {requires: sed}'
	run -2 ohpcgen spec alone
	contains "$output" "'add' goes with 'extends'"
}

@test "a bad 'extends' is the only mistake told" {
	for line in 'extends: [gsl]' 'extends:' 'extends: ../gsl' 'extends: gsl.yaml' 'extend: gsl'; do
		own mine "$line" 'suffix: x' 'add: {requires: sed}' 'remove: {docs: NEWS}' "sha256: $(sum /dev/null)"
		run -2 ohpcgen spec mine
		[[ ${#lines[@]} == 1 && $output == specs/mine.yaml:1:*extend* ]]
	done
}

@test "a base's conditions may speak of a variant that is left out" {
	ohpcgen spec hdf5 >serial
	own hdf5 'extends: hdf5' 'remove: {variants: phdf5}'
	same "$(ohpcgen spec hdf5)" "$(<serial)"
	own openmpi-site 'extends: openmpi' 'suffix: site'
	run -0 ohpcgen spec openmpi-site
	contains "$output" --with-pmix=internal
	own openmpi-site 'extends: openmpi' 'suffix: site' 'only: variant != openmpi-pmx'
	run -2 ohpcgen spec openmpi-site
	contains "$output" "unknown variant 'openmpi-pmx'"
}

@test "init --copy adds to a workspace that exists, and replaces nothing" {
	write_files . 'ohpcgen.yaml=packages: mine' 'mine/gsl.yml=extends: gsl'
	run -0 ohpcgen init --copy hdf5
	cmp mine/hdf5.yaml "$ROOT/specs/hdf5.yaml"
	same "$(<ohpcgen.yaml)" 'packages: mine'
	run -2 ohpcgen init --copy gsl
	contains "$output" "gsl.yml' exists already"
}
