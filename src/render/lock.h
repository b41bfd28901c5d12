/* ohpcgen.lock: the part of a workspace that one description needs to render as it does there. It
 * is JSON, with the keys of ohpcgen.yaml. */
#pragma once

#include "workspace/workspace.h"

#define LOCK_FILE_NAME "ohpcgen.lock"

/* The package is a described one, and its spec must have rendered. */
char *lock_render(const Workspace *workspace, const Package *package, GError **error);
