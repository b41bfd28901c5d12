# shellcheck shell=bash
# . OHPC_setup_compiler FAMILY: loads that module alone, and exports the compilers and their flags.

# stack_compilers NAME: its toolset, and its compilers for C, C++ and Fortran.
stack_compilers() {
	case $1 in
	gnu* | gcc) echo gcc gcc g++ gfortran ;;
	intel* | icx) echo intel icx icpx ifx ;;
	arm*) echo arm armclang armclang++ armflang ;;
	llvm* | clang) echo clang clang clang++ flang ;;
	nvc) echo pgi nvc nvc++ nvfortran ;;
	*) return 1 ;;
	esac
}

# stack_compilers_added OLD_PATH: likewise, for the compiler that a module has put on PATH.
stack_compilers_added() {
	local program found
	for program in icx armclang nvc clang gcc; do
		found=$(type -P $program) && [[ :$1: != *:"${found%/*}":* ]] && stack_compilers $program && return
	done
	# A module that adds no programs stands for the system's compiler.
	[[ $PATH == "$1" ]] && stack_compilers gcc
}

stack_setup_compiler() {
	local family=${1:-${OHPC_COMPILER_FAMILY:?no compiler family was named}} path c cxx fortran
	# shellcheck source=/dev/null
	type module >/dev/null 2>&1 || . /etc/profile.d/lmod.sh
	module purge
	unset CC CXX FC F77
	path=$PATH
	module load "$family"
	if [[ :${LOADEDMODULES-}: != *:"$family"[/:]* ]]; then
		echo "error: the module of the compiler family '$family' did not load" >&2
		return 1
	fi

	read -r toolset c cxx fortran <<<"$(stack_compilers "$family" || stack_compilers_added "$path")"
	export toolset CC=${CC:-$c} CXX=${CXX:-$cxx} FC=${FC:-$fortran}
	export F77=${F77:-$FC}
	if [[ ! $CC ]]; then
		echo "error: the module '$family' has no compiler of a known name; have it set CC, CXX and FC" >&2
		return 1
	fi
	export CFLAGS=${OHPC_CFLAGS:--O2 -g} CXXFLAGS=${OHPC_CXXFLAGS:--O2 -g}
	export FCFLAGS=${OHPC_FCFLAGS:--O2 -g} F77FLAGS=${OHPC_F77FLAGS:--O2 -g}
}

stack_setup_compiler "${1-}" || exit 1
