# shellcheck shell=bash
# Stands in for OHPC_setup_compiler, which a spec sources with the family's name.
case $1 in
gnu*) export toolset=gcc CC=gcc CXX=g++ FC=gfortran F77=gfortran ;;
llvm) export toolset=clang CC=clang CXX=clang++ FC=gfortran F77=gfortran ;;
*) echo "the sandbox has no compiler family '$1'" >&2 && exit 1 ;;
esac
module purge
module load "$1" || exit 1
# Little optimisation: the tests ask whether it builds and runs, and have few cores.
export CFLAGS=${OHPC_CFLAGS:--O1} CXXFLAGS=${OHPC_CXXFLAGS:--O1}
export FCFLAGS=${OHPC_FCFLAGS:--O1} F77FLAGS=${OHPC_F77FLAGS:--O1}
