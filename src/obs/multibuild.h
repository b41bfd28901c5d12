/* The family matrix as OBS flavors. */
#pragma once

#include "describe/workspace.h"

/* The _multibuild file for the workspace's matrix. The first compiler and MPI are the empty flavor,
 * and families that are skipped everywhere are left out. NULL when no flavor is left. */
char *obs_multibuild_text(const Workspace *workspace, const Variant *variant);
