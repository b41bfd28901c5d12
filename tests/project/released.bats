#!/usr/bin/env bats
# What the first release stored still opens. That release wrote all of tests/data/release-1, which
# is therefore never brought up to date.
# shellcheck disable=SC2016 # much of the text here is for another shell
# shellcheck source=../lib/obs.bash
source "$BATS_TEST_DIRNAME/../lib/obs.bash"
# shellcheck source=../lib/specs.bash
source "$BATS_TEST_DIRNAME/../lib/specs.bash"

RELEASED=$ROOT/tests/data/release-1

teardown() {
	obs_stop
}

package_names() {
	ohpcgen query --json --distro leap15.5,alma9 --arch x86_64 --compiler gnu14 --mpi openmpi5 |
		jq -r '.cells[].packages[].name' | LC_ALL=C sort -u
}

@test "its descriptions give the same packages, with its templates and with today's" {
	cp -r "$RELEASED"/catalogue/* .
	same "$(package_names)" "$(<"$RELEASED/package-names")"
	ohpcgen spec --style ohpc --module-format lua -o out >/dev/null
	rm -r templates
	same "$(package_names)" "$(<"$RELEASED/package-names")"
}

@test "a copy of any one of its templates, or of all, gives a package that builds and loads" {
	mkdir hello-1.0
	printf '%s\n' '#!/bin/bash' 'echo "${1#*=}" "${@: -1}" >arguments' | install /dev/stdin hello-1.0/configure
	printf '%s\n' 'all:' 'install:' $'\tinstall -D /bin/true $(DESTDIR)$$(cut -d" " -f1 arguments)/bin/hello' \
		$'\tcut -d" " -f2 arguments >$(DESTDIR)$$(cut -d" " -f1 arguments)/last' >hello-1.0/Makefile
	touch hello-1.0/COPYING
	tarball hello
	for copied in spec/{main,families,setup-plain,tags,scripts,module,phase,args,environment}.spec \
		build/autotools.spec module/modulefile.{tcl,lua} '*/*'; do
		echo "with $copied"
		describe hello <<-END
			level: mpi
			sources: hello-1.0.tar.gz
			build: {system: autotools, args: {if: compiler >= gnu14 and mpi == openmpi, then: --chosen}}
			module: {env: WORD=set, format: $([[ $copied == *.lua ]] && echo lua || echo tcl)}
			docs: COPYING
		END
		rm -rf templates opt/ohpc/pub/{libs,moduledeps/gnu14-openmpi5}
		mkdir templates
		# shellcheck disable=SC2086 # it may be a pattern
		(cd "$RELEASED/catalogue/templates" && cp --parents $copied "$OLDPWD/templates")
		build_and_install hello
		run -0 on_node opt 'module load gnu14 openmpi5 hello; hello; echo $WORD ${HELLO_LIB-none} $(<$HELLO_DIR/last)'
		same "$output" 'set none --chosen'
	done
}

@test "its lock renders the package, for the family that only the lock knows too" {
	cp "$RELEASED"/obs/lib/{lib.yaml,ohpcgen.lock} .
	ohpcgen service --outdir out
	run -0 rpmspec -P -D 'suse_version 1500' -D 'rhel 9' -D 'compiler_family gnu16' out/lib.spec
	for part in lib-gnu16-ohpc gnu16-compilers-ohpc tool-ohpc libz-devel scons fast=1; do
		contains "$output" $part
	done
}

@test "its snapshot and its inventory give the same answers" {
	describe lib <<<$'level: compiler\nbuild_requires: zlib-devel'
	run -0 --separate-stderr ohpcgen check-repos --env "$RELEASED/snapshot" --distro alma9 --arch x86_64 \
		--compiler gnu14 --json
	same "$(jq -r '.cells[].status' <<<"$output")" ok
	run -1 ohpcgen check-modules "$RELEASED/inventory"
	contains "$output" 'PATH names /opt/absent/bin, which is not there'
	contains "$output" '2 of 4 modules fine on node1'
}

@test "a project that it pushed is taken up as ours" {
	OBS_LAB_ARCHS=x86_64 obs_start
	obs_install_services
	OBS_LAB_ARCHS=x86_64 obs_project base standard <<<'Type: spec'
	PROJECT=home:site
	obs_api PUT /source/$PROJECT/_meta "$RELEASED/obs/_project/_meta" >/dev/null
	for file in "$RELEASED"/obs/[a-z]*/_meta "$RELEASED"/obs/*/{[a-z]*,_link,_service}; do
		[[ ! -e $file ]] || obs_api PUT "/source/$PROJECT/${file#"$RELEASED"/obs/}" "$file" >/dev/null
	done
	cp -r "$RELEASED"/site/* .
	local push=(push --no-check --api "$OBS_API" --project "$PROJECT")
	run -0 ohpcgen "${push[@]}" app tool
	contains "$output" '1 unchanged, 2 updated'
	same "$(obs_file app app.spec)" "$(ohpcgen spec app)"
	run -0 ohpcgen "${push[@]}" lib --layout service
	same "$(obs_files lib | sed 's/_service:[^ ]* //g')" '_service lib.yaml ohpcgen.files ohpcgen.lock'
	rm specs/app.yaml
	run -0 ohpcgen "${push[@]}" --prune
	same "$(obs_packages)" 'lib lib-gnu14 tool'
}

@test "a build system of its time may add to the arguments" {
	describe lib <<<'build: {system: waf, args: --given}'
	mkdir -p templates/build
	printf '{{*in_configure}}%s\n' 'args+=(--added)' 'echo waf{{> spec/args.spec}}' >templates/build/waf.spec
	build_and_install lib
	contains "$(<build.log)" $'\nwaf --given --added'
}
