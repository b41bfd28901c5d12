#!/usr/bin/env bats
# shellcheck disable=SC2016 # most of the text here is for another shell
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

# easyconfig: writes eb/greet.eb, with standard input after what every easyconfig has.
easyconfig() {
	mkdir -p eb
	cat - <(echo) >eb/rest
	cat - eb/rest >eb/greet.eb <<-'END'
		easyblock = 'ConfigureMake'
		name = 'Greet'
		version = '1.2.3'
		homepage = 'https://example.org/'
		description = "Says hello."
		software_license = GPLv3
		moduleclass = 'tools'
		toolchain = {'name': 'GCC', 'version': '13.2.0'}
	END
}

# imports STATUS: imports standard input likewise. `keys` gets the description, as JSON.
imports() {
	easyconfig
	run "-$1" --separate-stderr ohpcgen import eb/greet.eb
	lacks "$output" 'does not load'
	keys=$(python3 -c 'import json, sys, yaml; print(json.dumps(yaml.load(sys.stdin, yaml.BaseLoader)))' <<<"$output")
}

# has PATH JSON
has() {
	same "$(jq -c "$1" <<<"$keys")" "$2"
}

# says TEXT: it is a FIXME, both in the description and on standard error.
says() {
	contains "$output" "# FIXME: $1"
	# shellcheck disable=SC2154 # run sets it
	contains "$stderr" "greet.eb: FIXME: $1"
}

@test "a whole easyconfig gives a whole description" {
	run -1 --separate-stderr ohpcgen import "$ROOT/tests/data/samples/Greet-1.2.3-GCC-13.2.0.eb"
	same "$output" "$(<"$ROOT/tests/data/samples/Greet-imported.yaml")"
}

@test "-o writes the description and its files, and replaces nothing" {
	easyconfig <<<"patches = ['a.patch', ('b.patch', 2)]"
	printf -- '--- a/f\n+++ b/f\n' | tee eb/a.patch >eb/b.patch
	run -0 ohpcgen import eb/greet.eb -o specs
	same "$output" $'wrote specs/greet.yaml\nwrote specs/greet/a.patch\nwrote specs/greet/b.patch'
	contains "$(ohpcgen spec specs/greet.yaml)" $'%patch -P 0 -p1\n%patch -P 1 -p2'
	rm specs/greet.yaml specs/greet/a.patch
	run -2 ohpcgen import eb/greet.eb -o specs
	contains "$output" "'specs/greet/b.patch' exists already"
	same "$(find specs -type f)" specs/greet/b.patch
}

@test "what cannot be read is refused with its line" {
	easyconfig <<<'import os'
	run -2 ohpcgen import eb/greet.eb -o specs
	same "$output" "eb/greet.eb:9: error: 'import' is outside the part of Python that import reads"
	easyconfig <<<"name = '../up'"
	run -2 ohpcgen import eb/greet.eb -o specs
	contains "$output" "eb/greet.eb:2: error: an easyconfig needs a 'name'"
	[[ ! -e specs ]]
	run -2 ohpcgen import eb/rest
	contains "$output" 'cannot tell from its ending'
}

@test "the toolchain gives the level, and a dependency may raise it" {
	imports 0 <<<'toolchain = SYSTEM'
	has '[.level, .build_requires]' '["standalone","gcc-c++"]'
	imports 0 <<<"toolchain = SYSTEM; dependencies = [('HDF5', '1.14.0')]"
	has '[.level, .uses]' '["compiler","hdf5"]'
	imports 0 <<<"toolchain = {'name': 'foss'}; dependencies = [('HDF5', '1.14.0')]"
	has '[.level, .uses]' '["mpi",["phdf5","openblas","fftw","scalapack"]]'
	contains "$(jq -r .only <<<"$keys")" intel
	imports 1 <<<"toolchain = {'name': 'site'}"
	says "this is a guess, since easybuild.toolchains lacks 'site'"
}

@test "dependencies go to the stack or the distro, and the unknown are named" {
	imports 1 <<-'END'
		dependencies = [('GSL', '9.1'), ('zlib', '1'), ('Perl', '5'), ('Nova', '2.0', '-x')]
		builddependencies = [('binutils', '2'), ('hwloc', '2'), ('Bison', '3'), ('Python', '3', '-bare')]
		osdependencies = [OS_PKG_IBVERBS_DEV, 'tcsh', ('one', 'other')]
		configopts = '--gsl=${EBROOTGSL}x --z=$EBROOTZLIB/lib --y=$EBROOTZLIB --n=$EBROOTNOVA'
	END
	has .uses '["gsl",{"package":"hwloc","for":"build"}]'
	has .build_requires '["zlib-devel","perl","bison","rdma-core-devel","tcsh"]'
	has '[.requires, .python]' '[["perl","tcsh"],"true"]'
	has .build.args '["--gsl=${GSL_DIR}x","--z=%{_libdir}","--y=/usr","--n=$EBROOTNOVA"]'
	has '.build.env[0]' '"CPATH=$GSL_INC:$HWLOC_INC${CPATH:+:$CPATH}"'
	says 'it needs Nova-x 2.0, which is unknown'
	says "it asks for GSL 9.1, and the stack's gsl is"
	says "EasyBuild's \$EBROOTNOVA has no value here"
	says 'this part of osdependencies (line 11) is not carried over: ["one", "other"]'
}

@test "a workspace extends the table, and its own packages are found by name" {
	describe nova-x <<<$'name: nova\nsuffix: x'
	cat >>ohpcgen.yaml <<-END
		easybuild:
		  software: {zlib: zlib-ng-devel, Old: {uses: metis}}
		  toolchains: {site: mpi}
		  groups: {tools: site-tools}
	END
	imports 0 <<-'END'
		toolchain = {'name': 'site'}
		dependencies = [('zlib', '1'), ('XZ', '5'), ('Nova', '1.0', '-x'), ('Old', '99')]
	END
	has '[.level, .group, .uses]' '["mpi","site-tools",["nova-x","metis"]]'
	has .build_requires '["zlib-ng-devel","xz-devel"]'
}

@test "a Bundle becomes a bundle, unless it builds something" {
	imports 0 <<<"easyblock = 'Bundle'; dependencies = [('UCX', '1.5.0rc1', '-hpcx'), ('zlib', '1')]"
	has '[.build, .uses, .requires]' '[{"system":"bundle"},"ucx-hpcx","zlib-devel"]'
	imports 1 <<<"easyblock = 'Bundle'; components = [('part', '1')]"
	has .build.system '"script"'
	says 'components (line 9) is not carried over: [["part", "1"]]'
}

@test "steps that are Python, and parameters with no key, are named" {
	imports 1 <<-'END'
		easyblock = None
		name = 'OpenMPI'; version = '5.0.3'; version_suffix = '-Site'
		configopts = ['--enable-a', '--enable-b']
		software_license = None
		modloadmsg = 'Hello'; withfoo = False; patches = 'one.patch'
		toolchainopts = {'i8': True, 'optarch': False}
		docurls = ['https://example.org/']; local_x = 1; modluafooter = ''
	END
	has '[.name, .suffix, .supplies_mpi, .build.args]' '["openmpi","site","openmpi5","--enable-a"]'
	says 'the steps are in the easyblock EB_OpenMPI'
	says 'configopts asks for 2 builds'
	says 'the easyconfig names no licence'
	says 'modloadmsg (line 13) is not carried over: "Hello"'
	says 'withfoo (line 13) is not carried over: false'
	says 'patches (line 13) is not carried over'
	says 'this part of toolchainopts (line 14) is not carried over: {"i8": true}'
	same "$(grep -c '# FIXME' <<<"$output")" 7
}

@test "sources keep their checksums, and get names that do not clash" {
	sum=$(printf 'a%.0s' {1..64})
	imports 1 <<-END
		github_account = 'org'
		source_urls = [GITHUB_SOURCE, 'https://example.org/%(version_major_minor)s/']
		sources = [V_VERSION_TAR_GZ, {'filename': 'data.zip', 'source_urls': [('https://example.org', 'get')]}]
		checksums = [{'v%(version)s.tar.gz': '$sum'}, 'd41d8cd98f00b204e9800998ecf8427e']
		start_dir = '%(builddir)s/%(name)s-%(version)s/src/'
	END
	has '.sources[0] | [.url, .mirrors, .file, .sha256]' \
		'["https://github.com/org/Greet/archive/v{{version}}.tar.gz","https://example.org/{{major_minor}}/v{{version}}.tar.gz","greet-{{version}}.tar.gz","'"$sum"'"]'
	has '.sources[1]' '{"url":"https://example.org/data.zip/get","file":"data.zip"}'
	has '[.source_dir, .build.dir]' '["Greet-{{version}}","src"]'
	has .build.after_prep '"unzip -qo %{_sourcedir}/data.zip -d .."'
	says 'the easyconfig has no SHA-256 for data.zip'
	imports 0 <<<"sources = [{'git_config': {'url': 'https://example.org', 'repo_name': 'g', 'tag': 'v%(version)s'}}]"
	has '[.sources, .source_dir]' '[[{"git":"https://example.org/g.git","tag":"v{{version}}"}],"g"]'
	imports 1 <<<"sources = ['greet_src.tgz']"
	says 'greet_src.tgz is not beside the easyconfig, which gives no address for it'
	says 'the folder that the source unpacks to is a guess: greet_src'
}

@test "a patch's level is read from its names, and a doubt is said" {
	mkdir eb
	printf -- '--- f.orig\n+++ f\n' >eb/flat.patch
	printf -- '--- src/f.orig\n+++ src/f\n' >eb/unclear.patch
	touch outside.patch
	imports 1 <<-END
		patches = ['flat.patch', 'unclear.patch', 'gone.patch', '../outside.patch']
		checksums = ['$(printf 'a%.0s' {1..64})']
	END
	has '.patches[0]' '{"file":"flat.patch","strip":"0"}'
	says "flat.patch does not have the easyconfig's checksum"
	says "the 'strip' of unclear.patch is a guess"
	says 'gone.patch is not beside the easyconfig'
	says 'this part of patches (line 9) is not carried over: "../outside.patch"'
}

@test "options become keys where that means the same, and shell elsewhere" {
	imports 0 <<-'END'
		preconfigopts = 'autoreconf -fi && '
		configopts = """--a="x y" --etc=%(installdir)s/etc --rate=5% --t={{name}}"""
		prebuildopts = 'sed -i "s/a && b//" f && touch g && '
		buildopts = '$TARGETS'
		maxparallel = 1
		runtest = 'check'
		installopts = 'DOC=%(installdir)s/doc'
		toolchainopts = {'openmp': True, 'cstd': 'c++17'}
	END
	has .build.args '["--a=\"x y\"","--etc={{prefix}}/etc","--rate=5%%","--t={%{nil}{name}}"]'
	has '.build | [.autoreconf, .parallel, .self_test]' '["true","false","true"]'
	has '.build | [.before_compile, .compile]' '[["sed -i \"s/a && b//\" f","touch g"],"make $TARGETS"]'
	has .build.install_args '"DOC={{prefix}}/doc"'
	has '.build.env[1]' '"CXXFLAGS=$CXXFLAGS -fopenmp -std=c++17"'
	imports 1 <<-'END'
		easyblock = 'CMakeMake'
		build_shared_libs = True
		prebuildopts = 'mkdir %(installdir)s/bin && '
		runtest = True
	END
	has '.build | [.system, .args, .self_test]' '["cmake","-DBUILD_SHARED_LIBS=ON","true"]'
	has .build.compile '"(cd _build && mkdir {{prefix}}/bin && make {{jobs}})"'
	says "'compile' installs"
}

@test "what differs by architecture gets a condition" {
	imports 1 <<-'END'
		configopts = '--a %s --z' % {'x86_64': '--sse', 'aarch64': ''}[ARCH]
		if ARCH == 'aarch64':
		    buildopts = 'NEON=1'
		    maxparallel = 1
	END
	has .build.args '["--a",{"if":"arch != aarch64","then":"--sse"},"--z"]'
	has .build.compile_args '[{"if":"arch == aarch64","then":"NEON=1"}]'
	says "on aarch64, 'parallel' would be false"
	imports 1 <<<"local_a = {'x86_64': 1}[ARCH]"
	says "the easyconfig does not work on aarch64: line 9: there is no key 'aarch64'"
}

@test "a PythonBundle of one package is that package" {
	imports 0 <<-END
		easyblock = 'PythonBundle'
		dependencies = [('Python', '3.11.3')]
		exts_list = [('py-greet', version, {'checksums': ['$(printf 'a%.0s' {1..64})']})]
		sanity_check_commands = ['python -m greet']
	END
	has '.sources[0].url' '"https://pypi.python.org/packages/source/p/py-greet/py-greet-{{version}}.tar.gz"'
	has .build.system '"pyproject"'
	has .tests "[\"{{python_program}} -c 'import py_greet'\",\"{{python_program}} -m greet\"]"
}

# builds STATUS: imports standard input with a small source of our own, and builds and tests it.
builds() {
	mkdir -p eb greet-1.2.3/src
	printf '#include <stdio.h>\nint main(void) { puts(WORD); }\n' >greet-1.2.3/src/greet.c
	printf 'greet:\ninstall:\n\tinstall -D greet $(PREFIX)/bin/greet\n' >greet-1.2.3/src/Makefile
	echo hello >greet-1.2.3/README
	tar -czf eb/greet-1.2.3.tar.gz greet-1.2.3
	echo 'format: 1' >ohpcgen.yaml
	{
		cat <<-'END'
			sources = [SOURCELOWER_TAR_GZ]
			start_dir = 'src'
			buildopts = r"""CC="$CC_SEQ" CPPFLAGS='-DWORD=\"100%\"'"""
		END
		cat
	} | easyconfig
	rm -rf specs
	ohpcgen import eb/greet.eb -o specs
	run "-$1" "$ROOT/tests/lib/stack-sandbox" "$OHPCGEN" build greet --install --nodeps --distro alma9 --compiler gnu14
}

@test "an install in place is staged, and names only the real prefix" {
	builds 0 <<-'END'
		skipsteps = ['configure']
		installopts = 'PREFIX=%(installdir)s'
		postinstallcmds = [
		    'cd %(installdir)s && echo %(installdir)s > where',
		    'ln -s %(installdir)s/bin/greet %(installdir)s/bin/hi',
		    'cp greet.c %(installdir)s',
		]
		modextravars = {'GREET_FILE': '%(installdir)s/where'}
		sanity_check_paths = {'files': ['greet.c', ('bin/none', 'bin/hi')], 'dirs': ['bin']}
		sanity_check_commands = ['hi | grep -x 100%', 'grep -x $EBROOTGREET $GREET_FILE', ('greet', '')]
	END
	contains "$output" '4 of 4 tests passed'
}

@test "MakeCp copies, and a sanity check that does not hold fails" {
	builds 1 <<-'END'
		easyblock = 'MakeCp'
		files_to_copy = ['READ*', ([('greet', 'hi'), 'src/greet'], 'bin')]
		postinstallcmds = ['mkdir %(installdir)s/empty']
		modextrapaths = {'PATH': ''}
		sanity_check_paths = {'files': ['README'], 'dirs': ['empty', 'bin']}
		sanity_check_commands = ['false; hi && greet && ls $EBROOTGREET/README']
	END
	contains "$output" "test 'files' failed"
	contains "$output" '1 of 2 tests passed'
}

@test "the first half of an && still fails the build" {
	builds 1 <<-'END'
		easyblock = 'MakeCp'
		files_to_copy = [(['greet'], 'bin')]
		postinstallcmds = ['cd nowhere && true', 'true']
	END
	contains "$output" 'nowhere: No such file or directory'
}

@test "the four easyconfigs that the catalogue follows import" {
	[[ -e ${EASYCONFIGS:-}/.git || -e ${EASYCONFIGS:-}/HEAD ]] || skip 'EASYCONFIGS does not name a clone'
	top=easybuild/easyconfigs
	git -C "$EASYCONFIGS" archive 0fe84e7 $top/{o/OpenMPI,p/PMIx} | tar -x
	git -C "$EASYCONFIGS" archive 11db044 $top/{h/HPCX,u/UCX} | tar -x
	echo 'format: 1' >ohpcgen.yaml
	for file in "$top"/*/*/{PMIx-5.0.2-GCCcore-13.2.0,OpenMPI-5.0.3-GCC-13.2.0,UCX-1.5.0rc1-*,HPCX-2.3.0-*}.eb; do
		run -1 ohpcgen import "$file" -o specs
	done
	ohpcgen spec pmix openmpi ucx-hpcx hpcx -o out
	same "$(grep -c '# FIXME' specs/*.yaml | paste -sd ' ')" \
		'specs/hpcx.yaml:1 specs/openmpi.yaml:3 specs/pmix.yaml:1 specs/ucx-hpcx.yaml:1'
}
