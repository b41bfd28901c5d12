#!/usr/bin/env bats
# What reading cannot decide goes to the real Lmod and Environment Modules.
# shellcheck disable=SC2016 # the dollars are Tcl's
# shellcheck source=../lib/modules.bash
source "$BATS_TEST_DIRNAME/../lib/modules.bash"

setup() {
	isolate "$BATS_TEST_TMPDIR"
	export MODULEPATH=$PWD/core APPS=$PWD/apps
	unset LMOD_ROOT LMOD_MODULERC LMOD_MODULERCFILE MODULERCFILE TOOL_ROOT
	install -D /bin/true apps/tool/bin/tool
	use_modules lmod
}

# write FILE LINE...
write() {
	mkdir -p "${1%/*}"
	{ [[ $1 == *.lua ]] || echo '#%Module'; } >"$1"
	printf '%s\n' "${@:2}" >>"$1"
}

take() {
	ohpcgen check-modules --inventory --host n1 "$@"
}

statuses() {
	take "$@" | jq -r '.folders[] | .via as $via | .modules[] |
		"\($via + [.name] | join(" ")): \([.status] + .problems | join(": "))"' | sed "s|$PWD/||g" | sort
}

@test "a value from the environment, or its default, is checked" {
	write core/tool/1.lua "local root = os.getenv('TOOL_ROOT') or '$APPS/tool'" \
		'prepend_path("PATH", pathJoin(root, "bin"))'
	same "$(take | jq -c '.folders[0].modules')" '[{"name":"tool/1","status":"ok","programs":["tool"]}]'
	same "$(TOOL_ROOT=$APPS/gone statuses)" 'tool/1: broken: PATH names apps/gone/bin, which is not there'
	contains "$(PATH=$APPS/gone/bin:$PATH TOOL_ROOT=$APPS/gone statuses)" broken
	contains "$(statuses --load none)" 'tool/1: undecided'
	unset LMOD_CMD
	same "$(statuses)" 'tool/1: ok'
}

@test "procedures, source, exec and shell code, under both systems" {
	echo 'set root $env(APPS)/tool' >common.tcl
	write core/source/1 "source $PWD/common.tcl" 'prepend-path PATH $root/bin'
	write core/proc/1 'proc add {name} {append-path PATH $::env(APPS)/$name/bin}' 'add gone'
	write core/exec/1 'setenv TOOL_DATA [exec printenv APPS]/data'
	write core/absent/1 "exec $PWD/gone-config"
	write core/unset/1 'module-whatis $env(TOOL_ROOT)'
	write core/refuse/1 'if {[llength {a b}] == 2} {puts stderr "no licence"; break}'
	write core/shell/1 'puts stdout {export LD_LIBRARY_PATH=$APPS/lib;}'
	write core/spoils/1 'setenv PATH $env(APPS)/tool/bin'
	for system in lmod tcl; do
		use_modules $system
		run -0 statuses
		contains "$output" 'source/1: ok'
		contains "$output" 'proc/1: broken: PATH names apps/gone/bin, which is not there'
		contains "$output" 'exec/1: broken: TOOL_DATA names apps/data, which is not there'
		contains "$output" 'shell/1: broken: LD_LIBRARY_PATH names apps/lib, which is not there'
		contains "$output" 'spoils/1: ok'
		grep '^absent/1: broken: .* does not load it: .*gone-config' <<<"$output"
		grep '^unset/1: broken: .* does not load it: .*no such variable' <<<"$output"
		grep '^refuse/1: broken: .* does not load it: no licence' <<<"$output"
	done
}

@test "only what reading leaves open is run, unless --load says otherwise" {
	write core/plain/1.lua "io.open('$PWD/plain-ran', 'w')"
	write core/open/1 "exec touch $PWD/open-ran"
	take --load none
	[[ ! -e plain-ran && ! -e open-ran ]]
	take
	[[ ! -e plain-ran && -e open-ran ]]
	take --load all
	[[ -e plain-ran ]]
}

@test "a computed hierarchy is walked, with each compiler's own variables" {
	export TREE=$PWD
	install -D /bin/true apps/1/bin/fft
	for version in 1 2; do
		write core/cc/$version 'prepend-path MODULEPATH $env(TREE)/cc' "setenv CC_VERSION $version"
	done
	write cc/fft/3 'prepend-path PATH $env(APPS)/$env(CC_VERSION)/bin'
	for system in lmod tcl; do
		export MODULEPATH=$PWD/core
		use_modules $system
		expected=$(sort <<-'EOF'
			cc/1: ok
			cc/1 fft/3: ok
			cc/2: ok
			cc/2 fft/3: broken: PATH names apps/2/bin, which is not there
		EOF
		)
		same "$(statuses)" "$expected"
		module load cc/1 fft
		same "$(statuses)" "$expected"
	done
}

@test "what a needed module adds is its own, and prerequisites are loaded first" {
	mkdir -p apps/empty/bin
	write core/base/1 "setenv BASE $APPS" "prepend-path PATH $APPS/tool/bin"
	write core/middle/1 'prereq base'
	write core/top/1 'prereq gone middle' 'setenv TOP $env(BASE)/tool'
	write core/empty/1 'module load [string map {x b} xase]' 'prepend-path PATH $env(APPS)/empty/bin'
	for system in lmod tcl; do
		use_modules $system
		same "$(take | jq -c '.folders[0].modules[] | select(.name == "top/1") | [.status, .needs, .programs]')" \
			'["ok",["base/1","middle/1"],[]]'
		contains "$(statuses)" 'empty/1: broken: PATH names apps/empty/bin, which holds no program'
	done
}

@test "of several versions, the one that really loads decides" {
	write core/lib/1 "prepend-path PATH $APPS/gone"
	write core/lib/2
	write core/user/1 'module load lib'
	for system in lmod tcl; do
		use_modules $system
		rm -f core/lib/.version
		contains "$(statuses)" 'user/1: ok'
		write core/lib/.version 'set ModulesVersion 1'
		contains "$(statuses)" 'user/1: broken: it needs lib/1, which is broken'
	done
}

@test "a home folder, an address and a container's mount are no faults" {
	install -D /bin/true "$HOME/bin/mine"
	write core/tilde/1 'prepend-path PATH ~/bin'
	write core/cache/1 'setenv TOOL_CACHE $env(HOME)/.cache/tool'
	write core/address/1 "setenv DATA_PATH $APPS:https://data.invalid:8080/tables" \
		'prepend-path CATALOG_PATH root://data.invalid//store'
	write core/mount/1 "setenv APPTAINER_BIND $APPS:/inside"
	for system in lmod tcl; do
		use_modules $system
		same "$(statuses | grep -c ': ok$')" 4
	done
	write core/tilde/1 'prepend-path PATH ~/gone'
	write core/address/1 "setenv DATA_PATH $APPS:https://data.invalid:$APPS/gone"
	same "$(statuses | grep -c 'gone, which is not there')" 2
}

@test "a default that is not there is a fault, in each way of saying it" {
	for name in a b c d e; do
		write core/$name/1
	done
	write core/a/.version 'set ModulesVersion "2.7"'
	write core/b/.modulerc 'module-version /2.7 default'
	write core/c/.modulerc.lua 'module_version("c/2.7", "default")'
	ln -s 2.7.lua core/d/default
	write ./rc 'module-version e/2.7 default' 'module-version elsewhere/1 default' 'module-alias x y/1'
	export MODULERCFILE=$PWD/rc
	same "$(statuses | grep -v ok$)" 'a/2.7: broken: it is not there, but core/a/.version makes it the default
b/2.7: broken: it is not there, but core/b/.modulerc makes it the default
c/2.7: broken: it is not there, but core/c/.modulerc.lua makes it the default
d/2.7: broken: it is not there, but core/d/default makes it the default
e/2.7: broken: it is not there, but rc makes it the default'
	run -1 take --require a
	run -0 take --require a/1
	for name in a b c e; do
		write core/$name/2.7
	done
	write core/d/2.7.lua
	take | ohpcgen check-modules
}

@test "an alias or a symbol of nothing is a fault, and a choice or a deeper level is none" {
	write core/cc/1 "module use $PWD/cc"
	write cc/fft/3
	write core/a/1
	write core/a/.version 'if {[file exists /x]} {' 'set ModulesVersion 2' '} else {' 'set ModulesVersion 1' '}'
	write core/cc/.version 'set ModulesVersion $env(V)'
	write core/.modulerc 'module-alias fast fft/3' 'module-alias old gone/1' 'module-version a/0.9 stable'
	same "$(statuses | grep -v ok$)" 'a/0.9: broken: it is not there, but core/.modulerc makes it a/stable
gone/1: broken: it is not there, but core/.modulerc makes it old'
	take --require a
}
