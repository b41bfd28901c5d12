#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

# text LINES: with its \n and \uNNNN made real.
text() {
	LC_ALL=C.UTF-8 /usr/bin/printf "$1\n"
}

@test "a pasted character is named, at its line" {
	while IFS='|' read -r written line cause expected; do
		text "$written" | describe lib
		run "-${expected:-2}" ohpcgen spec lib
		contains "$(grep -F "$cause" <<<"$output")" "specs/lib.yaml:$line:"
	done <<-'END'
		release:\u00a02|1|a no-break space (U+00A0); type a plain space
		requires:\n\u00a0\u00a0- a|2|a no-break space
		requires:\n\t- a|2|indented with a tab; type spaces
		module:\n  default:\u00a0true|2|a no-break space
		\u200brelease: 2|1|did you mean 'release'? It has an invisible character (U+200B)
		release\uff1a 2|1|only looks like ASCII (U+FF1A)
		release: 2\nsummary: One\u2028line|2|an invisible character (U+2028)
		version: \u201c1.0\u201d|1|a typographic quote
		requires: zlib\u2011devel|1|a typographic dash (U+2011)|0
		requires: a\u00a0>= 1|1|a no-break space|0
		requires: {if: suse\u00a0, then: a}|1|a no-break space
		url: https://example.org/\u200b|1|an invisible character|0
		build: {system: cmake, args: \u2013DFOO=1}|1|a typographic dash (U+2013)|0
		build:\n  system: script\n  install: >-\n    rm\u00a0x|3|a no-break space|0
		release:2|1|a colon and a space
		```yaml|1|belong to Markdown
	END
}

@test "in a script, the line is that of the character" {
	text 'build:\n  system: script\n  install: |\n    true\n    rm \u2013f x' | describe lib
	run -0 ohpcgen spec lib
	contains "$output" "warning: specs/lib.yaml:5: 'install' has a typographic dash"
}

@test "prose, and a script's quotes, comments and here-documents may have them" {
	{
		text 'summary: A \u201cbig\u201d one \u2013 10\u00a0GB\nbuild:\n  system: script\n  install: |'
		text '    echo "a\u00a0b" # it\u2019s\u00a0so\n    cat <<E\n    a\u00a0b\n    E'
	} | describe lib
	run -0 ohpcgen spec lib
	lacks "$output" 'warning: '
	contains "$output" "$(text 'echo "a\u00a0b"')"
}

@test "they are named in ohpcgen.yaml and on the command line too" {
	describe lib </dev/null
	run -2 ohpcgen query "$(text '\u2013distro')" alma9
	contains "$output" 'has a typographic dash (U+2013)'
	text 'matrix:\n  distros: [alma9,\u00a0rocky9]' >ohpcgen.yaml
	run -2 ohpcgen query
	contains "$output" 'ohpcgen.yaml:2:'
	contains "$output" 'a no-break space'
}
