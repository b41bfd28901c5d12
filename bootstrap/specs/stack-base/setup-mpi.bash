# shellcheck shell=bash
# . OHPC_setup_mpi FAMILY: loads that module, after OHPC_setup_compiler.

stack_setup_mpi() {
	local family=${1:-${OHPC_MPI_FAMILY:?no MPI family was named}}
	module load "$family"
	if [[ :${LOADEDMODULES-}: != *:"$family"[/:]* ]]; then
		echo "error: the module of the MPI family '$family' did not load" >&2
		return 1
	fi
}

stack_setup_mpi "${1-}" || exit 1
