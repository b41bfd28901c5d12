#!/bin/bash
type module >/dev/null 2>&1 || [ ! -e /etc/profile.d/lmod.sh ] || . /etc/profile.d/lmod.sh
set -e
# A module system that is not the stack's own does not know its folder.
stack_modules=/opt/ohpc/pub/modulefiles
[[ :$MODULEPATH: == *:$stack_modules:* ]] || export MODULEPATH=${MODULEPATH:+$MODULEPATH:}$stack_modules
{{*compiler}}. /opt/ohpc/admin/ohpc/OHPC_setup_compiler {{compiler}}
{{*mpi}}. /opt/ohpc/admin/ohpc/OHPC_setup_mpi {{mpi}}
{{*module}}module load {{module}}
{{*module}}# When Lmod itself crashes, `module` succeeds.
{{*module}}[[ :$LOADEDMODULES == *:{{module}}* ]] || { echo 'error: {{module}} was not loaded' >&2; exit 1; }
set -x
{{run}}
