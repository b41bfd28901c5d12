# shellcheck shell=bash
# Stands in for OHPC_setup_mpi, which a spec sources with the family's name.
module load "$1" || exit 1
