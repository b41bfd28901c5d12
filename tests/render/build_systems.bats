#!/usr/bin/env bats
# bats file_tags=slow
# shellcheck disable=SC2016 # much of the text here is for another shell
# shellcheck source=../lib/specs.bash
source "$BATS_TEST_DIRNAME/../lib/specs.bash"

# Generated specs, really built and installed, with their modules loaded by both module systems.

# hello_source NAME: a library and a program that calls it, in NAME-1.0.
hello_source() {
	mkdir "$1-1.0"
	echo 'const char *greeting(void) { return GREETING; }' >"$1-1.0/greet.c"
	printf '#include <stdio.h>\nconst char *greeting(void);\nint main(void) { puts(greeting()); }\n' \
		>"$1-1.0/hello.c"
}

# both_systems SCRIPT EXPECTED
both_systems() {
	for system in lmod tcl; do
		run -0 --separate-stderr on_node opt "use_modules $system; $1"
		same "$output" "$2"
	done
}

@test "autotools, at the compiler level" {
	hello_source hello
	cat >hello-1.0/configure.ac <<-'END'
		AC_INIT([hello], [1.0])
		AM_INIT_AUTOMAKE([foreign])
		AC_PROG_CC
		AC_OUTPUT([Makefile])
	END
	printf 'bin_PROGRAMS = hello\nhello_SOURCES = hello.c greet.c\nTESTS = hello\n' >hello-1.0/Makefile.am
	tarball hello
	describe hello <<-'END'
		level: compiler
		sources: hello-{{version}}.tar.gz
		build:
		  system: autotools
		  autoreconf: true
		  self_test: true
		  args: {if: compiler >= gnu14, then: CPPFLAGS=-DGREETING=__FILE__ -DUNUSED}
	END
	build_and_install hello
	contains "$(<build.log)" 'PASS: hello'
	both_systems 'module load gnu14 hello; hello; echo $HELLO_DIR ${HELLO_LIB-no lib}' \
		$'greet.c\n/opt/ohpc/pub/libs/gnu14/hello/1.0 no lib'
	lacks "$(<opt/ohpc/pub/moduledeps/gnu14/hello/1.0)" MANPATH
}

@test "libtool's blanks are filled in for compilers other than GNU's" {
	describe hello <<<$'level: compiler\nbuild: {system: autotools}'
	lacks "$(spec_query hello alma9 -P)" '-name libtool'
	mkdir below
	printf '%s\n' 'wl=""' 'pic_flag=""' 'pic_flag=" -KPIC"' >below/libtool
	spec_query hello alma9 -P -D 'compiler_family intel' | grep -e '-name libtool' | bash
	same "$(<below/libtool)" $'wl="-Wl,"\npic_flag=-fPIC\npic_flag=" -KPIC"'
}

@test "cmake, at the MPI level, with a patch, a switch and a subpackage" {
	hello_source hello
	cat >hello-1.0/CMakeLists.txt <<-'END'
		cmake_minimum_required(VERSION 3.10)
		project(hello C)
		include(GNUInstallDirs)
		add_compile_definitions(GREETING="${WORDS}")
		add_library(greet SHARED greet.c)
		add_library(static STATIC greet.c)
		set_target_properties(static PROPERTIES OUTPUT_NAME greet)
		add_executable(hello hello.c)
		target_link_libraries(hello greet)
		install(TARGETS hello greet static EXPORT helloConfig)
		install(EXPORT helloConfig DESTINATION lib/cmake/hello)
	END
	tarball hello
	diff -u --label a/hello.c --label b/hello.c hello-1.0/hello.c \
		<(sed 's/{ puts/{ puts("patched"); puts/' hello-1.0/hello.c) >specs/hello/loud.patch || true
	describe hello <<-'END'
		level: mpi
		sources: hello-1.0.tar.gz
		switches: {loud: false}
		patches:
		  - {if: with(loud), then: loud.patch}
		  - {file: gone.patch, versions: "< 1.0"}
		build: {system: cmake, args: -DWORDS=two words}
		subpackages: {name: tools, summary: The program, files: bin/hello}
	END
	build_and_install hello --with loud
	both_systems 'module load gnu14 openmpi5 hello; hello; ls $HELLO_LIB; echo $CMAKE_PREFIX_PATH' \
		$'patched\ntwo words\ncmake\nlibgreet.so\n/opt/ohpc/pub/libs/gnu14/openmpi5/hello/1.0'
	same "$(rpm -qlp rpms/hello-tools-gnu14-openmpi5-ohpc.rpm)" \
		/opt/ohpc/pub/libs/gnu14/openmpi5/hello/1.0/bin/hello
	lacks "$(rpm -qlp rpms/hello-gnu14-openmpi5-ohpc.rpm)" bin/hello
}

@test "meson, standalone, with a pkg-config file" {
	hello_source hello
	cat >hello-1.0/meson.build <<-'END'
		project('hello', 'c', version: '1.0')
		greet = shared_library('greet', 'greet.c', c_args: '-DGREETING="meson"', install: true)
		executable('hello', 'hello.c', link_with: greet, install: true)
		import('pkgconfig').generate(greet)
	END
	tarball hello
	describe hello <<<$'sources: hello-1.0.tar.gz\narea: utils\nbuild: {system: meson}'
	build_and_install hello
	both_systems 'module load hello; hello; pkg-config --variable=libdir greet' \
		$'meson\n/opt/ohpc/pub/utils/hello/1.0/lib'
}

@test "make, with shell around each phase, against another package's module" {
	describe base <<-'END'
		build: {system: script, install: "mkdir {{staged}}/lib64"}
		module: {env: "WORD=[from] $base"}
	END
	build_and_install base
	mkdir -p hello-1.0/src
	printf 'all:\n\techo "compile $(MODE)" >>$$LOG\ninstall:\n\techo "install $(MODE)" >>$$LOG\n' \
		>hello-1.0/src/Makefile
	tarball hello
	describe hello <<-END
		sources: hello-1.0.tar.gz
		uses: base
		build:
		  system: make
		  dir: src
		  env: LOG=$PWD/phases
		  args: MODE=fast
		  before_prep: echo before_prep >>$PWD/phases
		  after_prep: echo after_prep \$(ls) >>$PWD/phases
		  configure: echo "\$WORD" \${BASE_LIB##*/} >>\$LOG
		  before_compile: echo before_compile >>\$LOG
		  compile: {if: suse, then: echo never >>\$LOG}
		  after_install: echo after_install >>\$LOG
		  check: echo check >>\$LOG
	END
	build_and_install hello
	same "$(<phases)" "$(printf '%s\n' before_prep 'after_prep src' '[from] $base lib64' \
		before_compile 'compile fast' 'install fast' after_install check)"
	both_systems 'module load hello; echo "$WORD"' '[from] $base'
}

@test "python, whose package is named after the distro's Python" {
	mkdir hello-1.0
	echo 'print("imported")' >hello-1.0/hello.py
	echo 'import setuptools; setuptools.setup(name="hello", py_modules=["hello"])' >hello-1.0/setup.py
	tarball hello
	describe hello <<-'END'
		sources: hello-1.0.tar.gz
		names: {rpm: "{{python}}-hello", module: py3-hello}
		build:
		  system: python
		  # Debian's Python would otherwise install below PREFIX/local.
		  env: DEB_PYTHON_INSTALL_LAYOUT=deb
		  install_args: --install-lib={{prefix}}/lib/python3.11/site-packages
	END
	same "$(spec_query hello leap15.5 -q --qf '%{NAME}')" python311-hello-ohpc
	as_distro alma9
	build_and_install hello "${AS[@]}"
	ls rpms/python3.11-hello-ohpc.rpm
	both_systems 'module load py3-hello; python3 -c "import hello"' imported
}

@test "pyproject leaves no build root in bytecode, and its module finds the files wherever they land" {
	as_distro alma9
	for args in '[]' '--config-settings=unused=1'; do
		describe tiny <<-END
			build:
			  system: pyproject
			  args: $args
			  before_configure: |
			    printf '[project]\\nname = "tiny"\\nversion = "1"\\nscripts = {tiny = "tiny:main"}\\n' >pyproject.toml
			    echo 'def main(): print("ran")' >tiny.py
		END
		build_and_install tiny "${AS[@]}"
		contains "$(rpm -qlp rpms/tiny-ohpc.rpm)" .pyc
		same "$(findings rpms/tiny-ohpc.rpm)" ''
		both_systems 'module load tiny; tiny' ran
	done
}

@test "uses of a second version loads that version, at the build and after it" {
	describe tool <<-'END'
		version: 2.0
		build: {system: script, install: "echo {{version}} >{{staged}}/version"}
		variants: {tool-1: {name: tool, version: 1.0, names: {rpm: tool1}}}
	END
	build_and_install tool
	ohpcgen spec tool -o out >/dev/null
	build_and_install tool-1
	for wanted in tool-1:1.0 tool:2.0; do
		describe app <<-END
			uses: ${wanted%:*}
			build: {system: script, install: 'cp "\$TOOL_DIR/version" {{staged}}'}
		END
		build_and_install app
		both_systems 'module load app; cat $APP_DIR/version $TOOL_DIR/version | xargs' "${wanted#*:} ${wanted#*:}"
	done
}

@test "a used module is pinned wherever its bare name might load another, and so is its RPM" {
	describe two <<<$'version: 2.0\nlevel: mpi\nvariants: {two-serial: {name: two, level: compiler, version: 3.0}}'
	describe early <<<$'version: 2.0rc1\nnames: {module: final}'
	describe final <<<'version: 2.0'
	describe old <<<'version: 1.0'
	describe successor <<<$'version: 2.0\nnames: {module: old}'
	describe app <<<$'level: mpi\nuses: [two-serial, early, old >= 0.5, successor >= 1]'
	same "$(ohpcgen spec app | sed -n 's/^depends-on //p' | xargs)" 'two/3.0 final/2.0rc1 old/1.0 old'
	same "$(spec_query app alma9 -q --requires | grep '^old\|^successor')" \
		$'old-ohpc >= 0.5\nold-ohpc = 1.0\nsuccessor-ohpc >= 1'
}

@test "PYTHONPATH has only the folders of the stack's Python, lib before lib64" {
	describe tool <<-'END'
		python: true
		build:
		  system: script
		  install: mkdir -p {{staged}}/{lib,lib64}/python{2.7,3.11}/site-packages
	END
	as_distro alma9
	build_and_install tool "${AS[@]}"
	both_systems 'module load tool; echo ${PYTHONPATH//$TOOL_DIR}' \
		/lib/python3.11/site-packages:/lib64/python3.11/site-packages
}

@test "an MPI stack opens its own level of the hierarchy" {
	describe stack <<-'END'
		level: compiler
		supplies_mpi: mpich
		names: {rpm: mpich-ofi, module_version: "{{version}}-ofi"}
	END
	build_and_install stack
	contains "$(rpm -qp --provides rpms/mpich-ofi-gnu14-ohpc.rpm)" 'mpich-gnu14-ohpc = 1.0-1'
	describe app <<<'level: mpi'
	build_and_install app -D 'mpi_family mpich'
	both_systems 'module load gnu14 mpich/1.0-ofi app; echo $MPI_DIR $APP_DIR' \
		'/opt/ohpc/pub/mpi/mpich-gnu14/1.0 /opt/ohpc/pub/libs/gnu14/mpich/app/1.0'
}

@test "sources are chosen by family, and further ones unpack inside the first" {
	mkdir -p specs/hello gnu/hello-1.0 intel/hello-1.0 data
	touch gnu/hello-1.0/for-gnu intel/hello-1.0/for-intel data/table specs/hello/notes.txt
	for family in gnu intel; do tar czf specs/hello/$family.tar.gz -C $family hello-1.0; done
	tar czf specs/hello/data.tar.gz data
	describe hello <<-'END'
		level: compiler
		sources:
		  - {if: compiler == intel, then: intel.tar.gz, else: gnu.tar.gz}
		  - {file: data.tar.gz, unpack: true}
		  - notes.txt
		build: {system: script, install: "cp -r * %{SOURCE3} {{staged}}"}
	END
	build_and_install hello
	same "$(cd opt/ohpc/pub/libs/gnu14/hello/1.0 && echo * data/*)" 'data for-gnu notes.txt data/table'
}

@test "a folder that the description puts in a search path must be installed" {
	describe hello <<<'module: {prepend: PATH=sbin}'
	run ! build_and_install hello
	contains "$output" "libs/hello/1.0/sbin': No such file"
}

@test "install_dir replaces the usual prefix, and a custom build still gets its own" {
	describe tool <<-'END'
		level: compiler
		area: admin
		install_dir: tool-{{compiler}}
		build: {system: script, install: "mkdir {{staged}}/bin"}
	END
	build_and_install tool
	both_systems 'module load gnu14; module load tool; echo $TOOL_BIN' /opt/ohpc/admin/tool-gnu14/bin
	contains "$(spec_query tool alma9 -P -D 'OHPC_CUSTOM_DELIM site')" /opt/ohpc/admin/tool-gnu14-site
}

@test "an install_dir that families would share, or that leaves the area, is refused" {
	describe tool <<<$'level: mpi\ninstall_dir: tool/{{compiler}}\nbuild: {system: script}'
	mistakes tool
	contains "$stderr" "'install_dir' needs {{compiler}} and {{mpi}}"
	for folder in ../tool /usr 'a/{{prefix}}' 'a b'; do
		describe tool <<<"install_dir: $folder"$'\nbuild: {system: script}'
		mistakes tool
		contains "$stderr" "a path below the area's folder"
	done
}
