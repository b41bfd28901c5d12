#!/usr/bin/env bats
# The workspace in bootstrap/: a stack that has nothing from OpenHPC.
# shellcheck disable=SC2016 # much of the text here is for another shell
# shellcheck source=../lib/build.bash
source "$BATS_TEST_DIRNAME/../lib/build.bash"

@test "it resolves against the distro's packages alone" {
	cp -r "$ROOT/bootstrap/." .
	mkdir bare
	cp "$ROOT"/obs/snapshots/sample/{el9,el10,leap,leap15.6,openeuler}.packages bare
	printf '%s\n' ohpc-{buildroot,filesystem} >bare/absent
	cat >bare/snapshot.yaml <<-E
		format: 1
		sample: true
		platforms:
		  - {distros: alma9, arches: x86_64, names: absent, repos: {name: os, packages: el9.packages}}
		  - {distros: alma10, arches: x86_64, names: absent, repos: {name: os, packages: el10.packages}}
		  - {distros: leap15.6, arches: x86_64, names: absent, repos: {name: os, packages: [leap.packages, leap15.6.packages]}}
		  - {distros: openeuler24.03, arches: x86_64, names: absent, repos: {name: os, packages: openeuler.packages}}
	E
	echo '  bare: {snapshot: bare}' >>ohpcgen.yaml
	run -0 ohpcgen check --env bare --distro alma9,alma10,leap15.6,openeuler24.03
	contains "$output" '36 cells: 36 ok'
	rm specs/stack-base.yaml
	run -1 ohpcgen check-repos --env bare
	contains "$output" 'needs ohpc-buildroot'
}

# A stand-in for GCC's source. Its gcc is this machine's, but makes the answer 14.
stand_in_for_gcc() {
	release gcc-14.2.0 COPYING3=Sample COPYING.RUNTIME=Sample 'gcc=#!/bin/sh\nexec /usr/bin/gcc -DANSWER=14 "$@"' \
		'configure=#!/bin/bash\necho "PREFIX=${1#*=}" | cat - ../rules >Makefile' \
		'rules=all:\ninstall:\n\tinstall -D -t $(DESTDIR)$(PREFIX)/bin ../gcc'
	ohpcgen bump gcc 14.2.0 --from "$SITE/gcc-14.2.0.tar.gz"
}

# Debian's Lmod stands in for the one from source, which `make check-real` builds.
@test "its base and both compilers build a library and a program, which a new login runs" {
	((EUID == 0)) || skip 'installing in /usr needs root'
	cp -r "$ROOT/bootstrap/." .
	describe lmod <<-'E'
		version: 8.7
		layout: system
		build:
		  system: script
		  install: |
		    printf '%%s\n' 'export MODULEPATH=/opt/ohpc/pub/modulefiles' '. /usr/share/lmod/lmod/init/bash' |
		      install -D -m 644 /dev/stdin {{destdir}}/etc/profile.d/lmod.sh
	E
	stand_in_for_gcc
	describe answer <<-'E'
		level: compiler
		build:
		  system: script
		  compile: printf '#ifndef ANSWER\n#define ANSWER 42\n#endif\nint answer(void) { return ANSWER; }' | $CC -shared -fPIC -Wl,-soname,libanswer.so -o libanswer.so -x c -
		  install: install -Dt {{staged}}/lib libanswer.so
	E
	describe ask <<-'E'
		level: compiler
		uses: answer
		build:
		  system: script
		  compile: echo 'int answer(void); int main(void) { return answer(); }' | $CC -o ask -x c - -L$ANSWER_LIB -lanswer
		  install: install -Dt {{staged}}/bin ask
	E
	cat >site <<-E
		"$ROOT/tests/lib/stack/register-system" --bare {gcc,gcc-c++,gcc-gfortran,findutils,binutils,perl,{glibc,gmp,libmpc,mpfr,zlib}-devel}' 1'
		"$OHPCGEN" build ask --deps --install --distro alma9 --arch $ARCH --compiler sysgcc
		"$OHPCGEN" build ask --deps --install --distro alma9 --arch $ARCH --compiler gnu14 --offline --no-tests
		rpm -qa --qf '%{NAME}\n' '*-ohpc' | sort | xargs >installed
		env -i PATH=/usr/bin bash -c '. /etc/profile; module load gnu14 ask; type -P cc; ask; echo \$?' >gnu14-login
		rpm -q --requires ask-sysgcc-ohpc >requires
		env -i PATH=/usr/bin bash -c '. /etc/profile; module load sysgcc ask; type -P gcc; ask; echo \$?' >login
	E
	run -0 "$ROOT/tests/lib/bare-host" bash -e site
	same "$(<installed)" "$(echo {{answer,ask}-{gnu14,sysgcc},gnu14-compilers,lmod,stack-base-buildroot,stack-base,sysgcc-compilers}-ohpc)"
	same "$(<login)" $'/opt/ohpc/pub/compiler/system-gcc/11/bin/gcc\n42'
	same "$(<gnu14-login)" $'/opt/ohpc/pub/compiler/gcc/14.2.0/bin/cc\n14'
	grep -Fx 'libanswer.so()(64bit)(ohpc)' requires
	grep -Fx 'libc.so.6()(64bit)' requires
}
