# A small tree in the shape of an OpenHPC checkout, made in the current folder.

# checkout: its macros, and a matrix of one distro so that tests stay quick.
checkout() {
	mkdir -p components misc/obs
	cat >components/OHPC_macros <<'EOF'
%global OHPC_PUB /opt/ohpc/pub
%global OHPC_LIBS %{OHPC_PUB}/libs
%global OHPC_MODULES %{OHPC_PUB}/modulefiles
%global OHPC_MODULEDEPS %{OHPC_PUB}/moduledeps
%global PROJ_DELIM -ohpc
%{!?compiler_family:%global compiler_family gnu14}
%{!?mpi_family:%global mpi_family openmpi5}
Source42: OHPC_macros
EOF
	echo 'matrix: {distros: leap15.5}' >ohpcgen.yaml
}

# component NAME LEVEL: a spec whose preamble goes on, from line 9, with standard input.
component() {
	local flags=('#' '#') name=$1
	if [[ $2 != standalone ]]; then
		flags[0]='%define ohpc_compiler_dependent 1'
		name+='-%{compiler_family}'
	fi
	if [[ $2 == mpi ]]; then
		flags[1]='%define ohpc_mpi_dependent 1'
		name+='-%{mpi_family}'
	fi
	local rest
	rest=$(cat)
	mkdir -p "components/libs/$1/"{SPECS,SOURCES}
	{
		printf '%s\n' "${flags[@]}" '%include %{_sourcedir}/OHPC_macros' \
			"Name: $name%{PROJ_DELIM}" 'Version: 1.0' 'Release: 1' 'Summary: A sample' \
			'License: MIT' "$rest"
		[[ $rest == *%description* ]] || printf '%s\n' '%description' 'A sample.'
		echo '%files'
	} >"components/libs/$1/SPECS/$1.spec"
}

# module_script NAME [LINE...]: the sections that install a modulefile with these lines.
module_script() {
	printf '%s\n' '%description' '%install' \
		"cat <<EOF >%{buildroot}%{OHPC_MODULES}/$1/1.0" '#%Module1.0' "${@:2}" EOF
}

# json PYTHON: prints an expression over `d`, the JSON on standard input; a list one item a line.
json() {
	python3 -c "
import json, sys
d = json.load(sys.stdin)
value = $1
print('\n'.join(map(str, value)) if isinstance(value, list) else value)"
}

commit_all() {
	[[ -d .git ]] || git init -q
	git add -A
	git -c user.name=test -c user.email=test@example.org commit -qm change
}
