/* The family matrix as OBS flavors. */
#pragma once

#include "workspace/matrix.h"

/* The _multibuild file for the workspace's matrix. The first compiler and MPI are the empty flavor,
 * and families that are skipped everywhere are left out. NULL when no flavor is left. */
char *obs_multibuild_text(const Workspace *workspace, const Variant *variant);

/* The spec that goes with it. OBS's build flags cannot name a flavor, so where the skip rules leave
 * out only some flavors, ExcludeArch lines go on top of `spec_text`. A hand-written spec also gets
 * the lines that turn a flavor into its families. Otherwise this is a copy. */
char *obs_multibuild_spec(const Workspace *workspace, const Variant *variant,
                          const char *spec_text);

/* What OBS calls the cell: "scorep:intel-impi", or "scorep" for the empty flavor. */
char *obs_multibuild_name(const Workspace *workspace, const Cell *cell);
