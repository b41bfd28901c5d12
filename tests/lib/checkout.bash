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

# sample_checkout: generated specs beside some in the manner of hand-written ones, mistakes and all.
sample_checkout() {
	ohpcgen -C "$ROOT" spec papi gsl fftw --style ohpc -o "$PWD/components/generated" >/dev/null
	cp "$ROOT/tests/data/samples/OHPC_macros" components/
	echo 'matrix: {distros: [leap15.5, alma9], arches: x86_64, compilers: gnu14, mpis: openmpi5}' \
		>ohpcgen.yaml
	component solver mpi <<-'END'
		%include %{_sourcedir}/limits.inc
		%global short %(echo 2.1.0 | cut -d . -f 1,2)
		Source0: https://example.org/solver-%{version}.tar.gz
		Patch0: never-applied.patch
		Provides: solver-abi = %{short}
		Requires: gsl-%{compiler_family}%{PROJ_DELIM} >= %{least_gsl}
		%if 0%{?suse_version}
		BuildRequires: gcc-fortran
		%else
		BuildRequires: gcc-gfortran
		%endif
		%ifarch x86_64
		BuildRequires: papi%{PROJ_DELIM}
		%endif
		%description
		%package devel
		Summary: Its headers
		Requires: %{name} = %{version}
		%description devel
		%files devel
	END
	echo '%global least_gsl 2.5' >components/libs/solver/SOURCES/limits.inc
	component typo compiler <<<'Requires: gsl-%{compiler_famly}%{PROJ_DELIM}'
	component broken standalone <<<'Nonsense: 1'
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
