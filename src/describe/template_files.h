/* Where templates come from: a lock, the workspace's templates/, or the installed ones. */
#pragma once

#include "describe/workspace.h"

/* `is_override` tells whether it is the user's own. */
char *template_file_read(const Workspace *workspace, const char *name, gboolean *is_override,
                         GError **error);
/* The names of templates/build/NAME.spec. */
GPtrArray *template_build_systems(const Workspace *workspace);
