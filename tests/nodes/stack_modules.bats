#!/usr/bin/env bats
# bats file_tags=slow
# Packages are built by rpmbuild, installed on nodes that each have an /opt of their own, and
# loaded by Lmod and by Environment Modules.
# shellcheck disable=SC2016 # the nodes' shells expand these
# shellcheck source=../lib/modules.bash
source "$BATS_TEST_DIRNAME/../lib/modules.bash"

PUB=/opt/ohpc/pub

# generate NODE PACKAGE [RPMBUILD_OPTION...]: renders a description, and builds it on that node.
generate() {
	ohpcgen spec --module-format "${FORMAT:-tcl}" "$2" >"$2.spec"
	"$ROOT/tests/lib/stack-sandbox" --keep "$1" rpmbuild --quiet -bb --nodeps -D "_topdir $PWD/top" \
		-D "_rpmdir $PWD/rpms" -D '_rpmfilename %%{NAME}.rpm' "${@:3}" "$2.spec"
}

# put_on NODE NAME...
put_on() {
	on_node "$1" "rpm -U --force --nodeps --ignorearch $(printf 'rpms/%s.rpm ' "${@:2}")"
}

# vendor_tree DIR: as much of a ROCm install as these tests look at.
vendor_tree() {
	local program
	mkdir -p "$1"/{amdgcn,hip,hsa,include,lib,rocm_smi,rocprofiler,roctracer}
	mkdir -p "$1"/{hip{blas,cub,fft,rand,solver,sparse},roc{blas,fft,prim,rand,solver,sparse,thrust}}
	for program in bin/{hipcc,hipconfig,rocm-smi,rocminfo,rocprof} llvm/bin/clang; do
		printf '#!/bin/sh\necho %s ran\n' "$program" | install -D /dev/stdin "$1/$program"
	done
}

vendor_description() {
	describe vendor <<-EOF
		build: {system: external}
		external:
		  root: /opt/site/vendor
		  links: [bin/hipcc, lib]
		$(printf '  %s\n' "$@")
	EOF
}

@test "a wildcard link, made where the vendor's tree is not mounted" {
	package rocm-ohpc <<-'EOF'
		mkdir -p .$prefix/bin
		ln -s /opt/site/rocm/bin/* .$prefix/bin/
		modulefile "prepend-path PATH $prefix/bin"
	EOF
	same "$(findings rpms/rocm-ohpc.rpm)" 'error wildcard-link libs/rocm/1.0/bin/*'
	vendor_tree node/site/rocm
	put_on node rocm-ohpc
	for system in lmod tcl; do
		run -127 on_node node "use_modules $system; module load rocm; hipcc"
	done
	run -1 on_node node 'ohpcgen check-modules --inventory --require rocm'
	contains "$output" "rocm/1.0 is broken: the program $PUB/libs/rocm/1.0/bin/* is a link to"
}

@test "the size of a package of links does not count what they lead to" {
	vendor_tree node/rocm-5.0.2
	truncate -s 17G node/rocm-5.0.2/lib/librocblas.so
	generate node rocm --target x86_64
	put_on node rocm-ohpc
	contains "$(on_node node "du -shL --apparent-size $PUB/libs/rocm")" 18G
	run -0 on_node node 'ohpcgen verify --strict --json rpms/rocm-ohpc.rpm'
	(($(jq '.packages[0].size' <<<"$output") < 10000))
}

@test "a queue where one version is on some nodes, and another loads without its compiler" {
	for version in 5.6.0 5.6.1; do
		package "rocm$version" <<-EOF
			put \$pub/modulefiles/rocm/$version '#%Module' 'prepend-path PATH /opt/rocm-$version/bin'
		EOF
	done
	for node in lean{1..5}; do
		vendor_tree "$node/rocm-5.6.0"
		vendor_tree "$node/rocm-5.6.1"
		put_on "$node" rocm5.6.1
	done
	for node in lean{3..5}; do
		put_on "$node" rocm5.6.0
	done
	rm -r lean3/rocm-5.6.1 lean4/rocm-5.6.1/bin/hipcc
	for system in lmod tcl; do
		run -127 on_node lean4 "use_modules $system; module load rocm/5.6.1; echo loaded; hipcc"
		contains "$output" loaded
	done
	for node in lean{1..5}; do
		SLURMD_NODENAME=$node on_node "$node" 'ohpcgen check-modules --inventory' | sed "s/^/${node#lean}: /"
	done >answers

	run -1 ohpcgen check-modules answers
	same "$output" 'rocm/5.6.0
  missing on lean[1-2]
rocm/5.6.1
  broken on lean3
    PATH names /opt/rocm-5.6.1/bin, which is not there
  broken on lean4
    it lacks hipcc, which it has on other nodes
3 of 5 modules fine on lean[1-5]'
	run -1 --separate-stderr ohpcgen check-modules --require rocm/5.6.0 answers
	same "$output" 'lean[3-5]'
	run -1 --separate-stderr ohpcgen check-modules --require rocm/5.6.1 answers
	same "$output" 'lean[1-2,5]'
}

@test "a module whose MANPATH is not there, and that lacks LD_LIBRARY_PATH" {
	package base-ohpc <<-'EOF'
		library $prefix/lib/libbase.so
		modulefile "prepend-path MANPATH $prefix/share/man" "setenv BASE_LIB $prefix/lib"
	EOF
	same "$(findings rpms/base-ohpc.rpm)" 'error library-not-found libs/base/1.0/lib
error module-path-missing modulefiles/base/1.0:2'
	put_on node base-ohpc
	echo 'int answer(void); int main(void) { return answer(); }' >app.c
	for system in lmod tcl; do
		run -127 on_node node "use_modules $system"'; module load base
			[[ $MANPATH == */base/* && ! -e ${MANPATH%%:*} ]]
			gcc -o app app.c -L"$BASE_LIB" -lbase; ./app'
		contains "$output" 'libbase.so: cannot open'
	done
}

@test "a generated module names only what is installed, and dependents find its library" {
	describe base <<-'EOF'
		provides_exclude: libbase
		build:
		  system: script
		  install: |
		    mkdir -p {{staged}}/lib/{pkgconfig,cmake/base}
		    echo 'int answer(void) { return 42; }' | gcc -shared -fPIC -x c -o {{staged}}/lib/libbase.so -
		    printf '%%s\n' 'Name: base' 'Description: A sample' 'Version: 1.0' \
		      'Libs: -L{{prefix}}/lib -lbase' >{{staged}}/lib/pkgconfig/base.pc
		    touch {{staged}}/lib/cmake/base/baseConfig.cmake
	EOF
	echo 'int answer(void); int main(void) { return answer(); }' >app.c
	for case in tcl:lmod tcl:tcl lua:lmod; do
		FORMAT=${case%:*} generate node base
		run -0 ohpcgen verify --strict rpms/base-ohpc.rpm
		put_on node base-ohpc
		run -42 on_node node "unset MANPATH; use_modules ${case#*:}"'; module load base
			[[ ! -v MANPATH && ! -v BASE_BIN && ! -v BASE_INC && $PATH != */base/* ]] || exit
			[[ $CMAKE_PREFIX_PATH == "$BASE_DIR" ]] || exit
			gcc -o app app.c $(pkg-config --libs base); ./app'
	done
}

@test "a generated module has no search path with nothing to find" {
	describe tool <<<'build: {system: script, install: "install -D /bin/true {{staged}}/bin/tool"}'
	generate node tool
	put_on node tool-ohpc
	same "$(grep -o '^prepend-path [A-Z_]*' node/ohpc/pub/modulefiles/tool/1.0)" 'prepend-path PATH'
}

@test "a generated module keeps the description's own lines, whatever is installed" {
	describe tool <<<'module: {env: "DATA={{prefix}}/lib", prepend: "CMAKE_PREFIX_PATH={{prefix}}"}'
	generate node tool
	put_on node tool-ohpc
	same "$(grep -Eo '^(prepend-path|setenv) [A-Z_]*' node/ohpc/pub/modulefiles/tool/1.0)" \
		$'setenv TOOL_DIR\nprepend-path CMAKE_PREFIX_PATH\nsetenv DATA'
}

@test "ROCm builds without its tree, and its module refuses to load on a node that lacks it" {
	vendor_tree with/rocm-5.0.2
	for case in tcl:lmod tcl:tcl lua:lmod; do
		FORMAT=${case%:*} generate without rocm --target x86_64
		run -0 ohpcgen verify --strict rpms/rocm-ohpc.rpm
		contains "$output" 'loads only where there is /opt/rocm-5.0.2/bin/hipcc'
		for node in with without; do
			put_on $node rocm-ohpc
		done
		run -0 on_node with "use_modules ${case#*:}; module load rocm; hipcc; module unload rocm"
		same "$output" 'bin/hipcc ran'
		run -0 on_node with 'ohpcgen check-modules --inventory --require rocm/5.0.2'
		run -1 on_node without "use_modules ${case#*:}; module load rocm"
		contains "$output" /opt/rocm-5.0.2/bin/hipcc
		run -0 on_node without "use_modules ${case#*:}; module whatis rocm"
		run -1 on_node without 'ohpcgen check-modules --inventory --require rocm/5.0.2'
		contains "$output" 'it refuses to load: rocm/5.0.2 needs /opt/rocm-5.0.2/bin/hipcc'
	done
	contains "$(rpm -qp --provides rpms/rocm-ohpc.rpm)" 'libhsa-runtime64.so.1()(64bit)'
}

@test "ROCm's tree is chosen by distro, and it is not built for Arm" {
	generate node rocm --target x86_64 -D 'rhel 9'
	contains "$(ohpcgen verify rpms/rocm-ohpc.rpm)" /x86_64/rhel9/rocm-5.0.2/bin/hipcc
	run ! generate node rocm --target aarch64
	contains "$output" 'Architecture is not included'
}

@test "an external package whose tree should be there fails its build by the missing name" {
	vendor_description 'must_exist: [bin/hipcc, bin/absent]'
	vendor_tree node/site/vendor
	run ! generate node vendor
	contains "$(grep '^error: the' <<<"$output")" 'lacks: /opt/site/vendor/bin/absent'
	touch node/site/vendor/bin/absent
	generate node vendor
	run -0 ohpcgen verify --strict rpms/vendor-ohpc.rpm
}

@test "an external package is guarded wherever its marker file lies" {
	vendor_description 'must_exist: .info/version' 'mounted: run'
	generate node vendor
	run -0 ohpcgen verify --strict rpms/vendor-ohpc.rpm
}

@test "a bundle requires and loads its parts, and leaves out one that is not built" {
	for part in one two; do
		describe $part <<-EOF
			level: compiler
			$([[ $part == one ]] || echo 'only: arch == aarch64')
			build: {system: script, install: 'install -D /bin/true {{staged}}/bin/$part'}
		EOF
	done
	describe kit <<<$'level: compiler\nuses: [one, two]\nbuild: {system: bundle}'
	generate node one --target x86_64
	for case in tcl:lmod tcl:tcl lua:lmod; do
		FORMAT=${case%:*} generate node kit --target x86_64
		run -0 ohpcgen verify --strict rpms/*.rpm
		put_on node {one,kit}-gnu14-ohpc
		on_node node "use_modules ${case#*:}; module load gnu14 kit; one"
	done
	same "$(rpm -qp --requires rpms/kit-gnu14-ohpc.rpm | grep -E '^(one|two)')" one-gnu14-ohpc
	generate node kit --target aarch64
	contains "$(rpm -qp --requires rpms/kit-gnu14-ohpc.rpm)" two-gnu14-ohpc
}

@test "the catalogue's bundles require every module that they load" {
	generate node hpcx
	generate node perf-tools
	run -0 ohpcgen verify --strict rpms/*.rpm
	contains "$output" 'module hpcx/2.3.0'
	contains "$output" 'module perf-tools/1.0'
}

@test "ROCm's SCRAM tool file is XML, and names folders that the package has" {
	ohpcgen spec --scram rocm >rocm.xml
	run -0 python3 -c 'import xml.etree.ElementTree as X
tool = X.parse("rocm.xml").getroot()
assert tool.attrib == {"name": "rocm", "version": "@TOOL_VERSION@"}
assert tool.find("flags").attrib == {"SKIP_TOOL_SYMLINKS": "1"}
for element in tool.findall("client/environment")[1:]:
    print(element.get("default").removeprefix("$ROCM_BASE/"))'
	same "$output" $'bin\nlib\ninclude'
	generate node rocm --target x86_64
	for folder in "${lines[@]}"; do
		rpm -qpl rpms/rocm-ohpc.rpm | grep -qx "$PUB/libs/rocm/5.0.2/$folder"
	done
}
