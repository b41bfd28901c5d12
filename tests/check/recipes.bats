#!/usr/bin/env bats
# Packages whose dependencies resolve, and that would still give no RPM, or harm others.
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

@test "a missing local file, or no %files at all, is broken" {
	repository repo
	describe described <<<'patches: [fix.patch]'
	handwritten patched 'Patch0: fix.patch'
	handwritten empty
	sed -i '/^%files/d' specs/empty.spec
	json 1 check-repos --repo repo
	same "$(field '.cells[] | [.package, .status, .problems[].kind] | join(" ")')" \
		$'described broken missing-source\nempty broken no-packages\npatched broken missing-source'
	same "$(field '.cells[] | select(.package == "patched") | .problems[].fix')" \
		'add the file specs/fix.patch, or give its address'
	touch specs/fix.patch
	json 0 check-repos --repo repo described patched
}

flavored() {
	handwritten tool '%if "@BUILD_FLAVOR@" == "gui"' 'BuildRequires: widgets' '%endif'
	mkdir specs/tool && mv specs/tool.spec specs/tool
	sed -i 's/^Name: tool/&@BUILD_FLAVOR@/' specs/tool/tool.spec
	echo "$1" >specs/tool/_multibuild
}

@test "each flavor of a spec's own _multibuild is a variant" {
	repository repo
	flavored '<multibuild><flavor>cli</flavor> <package>gui</package></multibuild>'
	json 1 check-repos --repo repo
	same "$(field '.cells[] | "\(.variant) \(.name) \(.status)"')" \
		$'null tool ok\ntool:cli toolcli ok\ntool:gui toolgui unresolvable'
	text 0 check-repos --repo repo tool:cli
	text 0 spec -o out
	same "$(ls out)" tool
	cmp out/tool/tool.spec specs/tool/tool.spec
}

@test "a _multibuild may leave the empty flavor out, and must be well formed" {
	flavored '<multibuild buildemptyflavor="false"><flavor>cli</flavor></multibuild>'
	json 0 query
	same "$(field '[.cells[].name]')" '["toolcli"]'
	echo '<multibuild><flavor>cli</multibuild>' >specs/tool/_multibuild
	text 2 query
	contains "$stderr" "_multibuild': Error on line 1"
}

@test "a family that OHPC_macros has no branch for is unresolvable" {
	repository repo
	mkdir -p components/libs/lib/SPECS
	printf '%s\n' '%if 0%{?ohpc_compiler_dependent} && "%{compiler_family}" == "gnu14"' \
		'BuildRequires: gnu14-compilers-ohpc' '%endif' >components/OHPC_macros
	handwritten 'lib' '%define ohpc_compiler_dependent 1' '%include %{_sourcedir}/OHPC_macros'
	sed 's/^Name: lib/&-%{compiler_family}/' specs/lib.spec >components/libs/lib/SPECS/lib.spec
	rm specs/lib.spec
	json 1 check-repos --repo repo
	same "$(field '.cells[] | [.compiler, .status, .problems[].kind] | join(" ")')" \
		$'gnu14 ok\ngnu13 unresolvable unknown-family'
}

@test "a published package that the workspace obsoletes is not said to break" {
	repository repo 'lib 1.0-1' 'lib-extra 1.0-1 ; requires lib = 1.0'
	VERSION=2.0 handwritten lib 'Obsoletes: lib-extra < 0.5'
	json 0 check-repos --repo repo lib
	same "$(field '.cells[].warnings[].kind')" breaks-published
	handwritten successor 'Obsoletes: lib-extra < 2'
	json 0 check-repos --repo repo lib
	same "$(field '.cells[].warnings')" '[]'
}

@test "a private copy of a system library is named, and never the one to prefer" {
	local soname='libstdc++.so.6()(64bit)'
	repository repo "libstdc++ 11-1 ; provides $soname" "cmake 3-1 ; requires $soname"
	echo 'Prefer: make' >prjconf
	handwritten app 'BuildRequires: cmake'
	handwritten bundle "Provides: $soname"
	json 0 check-repos --repo repo --prjconf prjconf bundle
	same "$(field '.cells[].warnings[] | [.kind, .dependency] | join(" ")')" "private-soname $soname"
	json 1 check-repos --repo repo --prjconf prjconf app
	same "$(field '.cells[].problems[].fix')" \
		"keep bundle from providing it, or add 'Prefer: libstdc++' to the project config"
}

@test "resolve --install tells of a missing dependency once" {
	repository repo 'app 1.0-1 ; requires libgone'
	json 1 resolve --repo repo --install app
	same "$(field '[.roots[0].problems[].dependency]')" '["libgone"]'
}
