#!/usr/bin/env bats
# Macros that only a distro has: never ok, excluded or broken for want of them.
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

@test "an unknown macro where the verdict hangs on it gives unknown, and is named" {
	repository repo
	local parts
	while IFS='|' read -ra parts; do
		handwritten tool "${parts[@]}"
		json 1 check-repos --repo repo
		same "${parts[0]}: $(statuses) $(field '[.cells[].problems[] | .kind, .macro]')" \
			"${parts[0]}: tool unknown [\"unknown-macro\",\"far_away\"]"
	done <<-'END'
		ExclusiveArch: %{far_away}
		ExclusiveArch: %{?far_away}
		ExcludeArch: %far_away
		%ifarch %{far_away}|BuildRequires: make|%endif
		%far_away
		BuildRequires: %{far_away wheel}
		BuildRequires: lib%{far_away}-devel
		Requires: make >= %{far_away}
		%if %{far_away} > 3|%endif
	END
}

@test "what is written out still decides, and a mistake of the spec's own stays one" {
	repository repo
	local parts
	while IFS='|' read -ra parts; do
		handwritten tool "${parts[@]:1}"
		run --separate-stderr ohpcgen check-repos --repo repo --json
		same "${parts[1]}: $(statuses)" "${parts[1]}: tool ${parts[0]}"
	done <<-'END'
		ok|ExclusiveArch: x86_64 %{far_away}
		excluded|ExcludeArch: x86_64 %{far_away}
		ok|%if 0|%ifarch %{far_away}|%endif|%endif
		ok|%ifarch %{ix86}|BuildRequires: nosuch|%endif
		unresolvable|BuildRequires: nosuch lib%{far_away}
		broken|%defne a 1
		unresolvable|%global least 1|BuildRequires: lib%{leest}
		unresolvable|BuildRequires: lib%{later}|%global later 1
	END
}

@test "a definition settles it, and what needs such a cell is unknown too" {
	repository repo
	handwritten lib 'ExclusiveArch: %{far_away}'
	handwritten unread '%far_off'
	handwritten app 'BuildRequires: lib'
	handwritten other 'Requires: unread'
	json 1 check-repos --repo repo
	same "$(field '[.cells[].status] | unique')" '["unknown"]'
	text 1 check-repos --repo repo
	contains "$output" 'so app cannot be judged (1 cell)'
	json 0 check-repos --repo repo -D 'far_away x86_64' -D 'far_off %{nil}'
}

@test "the macros of every build root are known, and the project config's come first" {
	repository repo 'python3-wheel 1-1' 'python311-build 1-1'
	handwritten tool 'ExclusiveArch: %{go_arches}' '%py_provides python3-tool'
	json 0 check-repos --repo repo
	printf '%s\n' Macros: '%go_arches s390x' :Macros >prjconf
	json 0 check-repos --repo repo --prjconf prjconf
	same "$(statuses)" 'tool excluded'
	handwritten tool 'BuildRequires: %{python_module wheel}'
	handwritten newer '%{?sle15_python_module_pythons}' 'BuildRequires: %{python_module build}'
	json 0 check-repos --repo repo --distro leap15.5
}
