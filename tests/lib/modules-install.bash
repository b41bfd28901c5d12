# What the %install of a sample package starts with: see `package` in modules.bash.
mkdir -p "$RPM_BUILD_ROOT"
cd "$RPM_BUILD_ROOT" || exit
pub=/opt/ohpc/pub
prefix=$pub/libs/${name:?}/1.0

# put PATH LINE...
put() {
	mkdir -p ".${1%/*}"
	printf '%s\n' "${@:2}" >".$1"
}

# modulefile LINE...: the first is line 2.
modulefile() {
	put "$pub/modulefiles/$name/1.0" '#%Module1.0' "$@"
}

# link PATH TARGET
link() {
	mkdir -p ".${1%/*}"
	ln -s "$2" ".$1"
}

program() {
	put "$1" '#!/bin/sh' 'echo it ran'
	chmod +x ".$1"
}

# library PATH [SONAME]
library() {
	mkdir -p ".${1%/*}"
	gcc -shared -fPIC -x c -o ".$1" "-Wl,-soname,${2:-${1##*/}}" - <<<'int answer(void) { return 42; }'
}

export prefix
