#!/usr/bin/env bats
# One mistake is one finding, on its own line, and sound specs have none.
# shellcheck disable=SC2016,SC2154
# shellcheck source=../lib/cells.bash
source "$BATS_TEST_DIRNAME/../lib/cells.bash"

found() {
	field '.findings[] | "\(.line) \(.severity) \(.rule)"'
}

@test "a bad test is one error on its line, however each distro expands it" {
	handwritten tool '%if 0%{?rhel} >=' '%endif'
	json 1 lint --distro alma9,leap15.5
	same "$(found)" '6 error parse-error'
}

@test "a mistake that a file repeats is printed once, and JSON has each place" {
	handwritten tool '%if "%{?compiler_family}" == "arm"' '%endif' \
		'%if "%{?compiler_family}" == "arm"' '%endif' '%if "%{?compiler_family}" == "arm"' '%endif'
	text 0 lint
	same "${#lines[@]}" 1
	contains "$output" '(also on lines 8 and 10) [retired-family]'
	contains "$stderr" '0 errors and 1 warning'
	json 0 lint
	same "$(field '[.findings[].line]')" '[6,8,10]'
}

@test "forge macros, a source in an option of %setup, and the changelog give no finding" {
	local tags=('Source0: https://example.org/a.tgz' 'Source2: https://example.org/b.tgz' 'Patch0: a.patch')
	mkdir -p specs && touch specs/a.patch
	AFTER=$'%prep\n%forgeautosetup -p1\ntar xf %{SOURCE2}' handwritten forge "${tags[@]}"
	AFTER=$'%prep\n%setup -q %{?SOURCE2:-a 2}\n%patch -P 0\n%changelog\n* Mon Jan 06 2025 A <a@example.org>\n- Use %%{name}' \
		handwritten option "${tags[@]}"
	json 0 lint --rule unapplied-patch --rule unused-source --rule unexpanded-macro
	same "$(found)" ''
}

@test "a braced directive, a %patch with no number and a macro in a module's help are errors" {
	workspace 'distros: {alma11: {version: 11, classes: [alma, el], rpm: 4.20.1}}'
	AFTER='%{config} /etc/tool' handwritten braced
	AFTER=$'%prep\n%patch -p1' handwritten numberless 'Patch0: https://example.org/a.patch'
	AFTER=$'%install\ncat >%{buildroot}/opt/modulefiles/a/1 <<E\n#%Module\nmodule-whatis "%{build_kind}"\nE' handwritten helping
	json 1 lint --distro alma11 --rule unexpanded-macro --rule syntax-too-old
	same "$(found)" $'9 error unexpanded-macro\n12 error unexpanded-macro\n11 error syntax-too-old'
}
