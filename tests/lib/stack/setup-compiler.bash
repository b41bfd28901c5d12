# shellcheck shell=bash
# Stands in for OHPC_setup_compiler, which a spec sources with the family's name.
[[ $1 == gnu* ]] || { echo "the sandbox has no compiler family '$1'" >&2 && exit 1; }
module purge
module load "$1" || exit 1
export toolset=gcc CC=gcc CXX=g++ FC=gfortran F77=gfortran
# Little optimisation: the tests ask whether it builds and runs, and have few cores.
export CFLAGS=${OHPC_CFLAGS:--O1} CXXFLAGS=${OHPC_CXXFLAGS:--O1}
export FCFLAGS=${OHPC_FCFLAGS:--O1} F77FLAGS=${OHPC_F77FLAGS:--O1}
