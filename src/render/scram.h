/* A description as a tool file for SCRAM, the build tool of CMS's software. */
#pragma once

#include "workspace/matrix.h"

/* A described variant's SCRAM tool file. */
char *render_scram(const Workspace *workspace, const Variant *variant, GError **error);
