#!/usr/bin/env bats
# shellcheck source=../lib/common.bash
source "$BATS_TEST_DIRNAME/../lib/common.bash"

# folders_with PATTERN: the folders of src that have a line like that.
folders_with() {
	grep -rlE "$1" "$ROOT/src" | sed "s|^$ROOT/src/||; s|/.*||" | sort -u | paste -sd ' '
}

@test "each folder of src includes only those after it in the manual's table" {
	# shellcheck disable=SC2016 # markdown's backquotes
	mapfile -t folders < <(sed -n '/^| floor |/,/^$/p' "$ROOT/docs/contributing.md" |
		grep -oP '`\K\w+(?=`)' | tac)
	same "$(printf '%s\n' "${folders[@]}" | sort)" "$(ls "$ROOT/src")"
	allowed=''
	for folder in "${folders[@]}"; do
		allowed+="|$folder"
		same "$(grep -r '#include "' "$ROOT/src/$folder" | grep -vE "\"(${allowed#|})/")" ''
	done
}

@test "no modules include each other in a circle" {
	cd "$ROOT/src"
	edges=$(grep -r '^#include "' -- * | sed -E 's/\.[ch]:#include "(.*)\.h"/ \1/')
	contains "$edges" 'check/check cells/evaluate'
	tsort <<<"$edges" >/dev/null
}

@test "each library is included only by the folders that stand for it" {
	same "$(folders_with '#include <yaml')" document
	same "$(folders_with '#include <rpm/')" 'evaluate rpmtext verify'
	same "$(folders_with '#include <curl/')" net
	same "$(folders_with '#include <solv/')" 'repo resolve'
	same "$(folders_with '#include <libxml/')" obs
	same "$(folders_with '#include <archive')" source
}

@test "no two files define a function of one name, which the linker would let pass" {
	names=$(grep -rhoP '^(?!static|typedef|G_)[A-Za-z][\w *]*[ *]\K\w+(?=\([^;]*$)' --include '*.c' "$ROOT/src" | sort)
	contains "$names" check_cells
	same "$(uniq -d <<<"$names")" ''
}

@test "only the top floor prints, but for the prompt of a login" {
	same "$(folders_with '\b(printf|puts|g_print|g_printerr|perror)\(|\bstd(out|err)\b[,)]')" 'cli obs report'
	same "$(grep -rw 'stderr' "$ROOT/src/obs" -l)" "$ROOT/src/obs/login.c"
}

@test "every source file that the manual names is there" {
	# shellcheck disable=SC2016 # markdown's backquotes
	mapfile -t paths < <(grep -rohPI '`(src/)?\K[a-z_/]+/[a-z_]+\.[ch](?=`)' "$ROOT/docs")
	contains "${paths[*]}" check/check.c
	cd "$ROOT/src"
	ls "${paths[@]}" >/dev/null
}
