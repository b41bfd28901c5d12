/* Reading a description whole, with what it uses of the workspace. */
#pragma once

#include "workspace/workspace.h"

/* The error lists every mistake in the file. */
Package *workspace_load_description(const Workspace *workspace, const char *path, GError **error);
/* The same for `text`, as if it were at `path`. */
Package *workspace_parse_description(const Workspace *workspace, const char *path, const char *text,
                                     GError **error);

/* The checks that follow description_read(). */
void workspace_check_description(const Workspace *workspace, const Package *package,
                                 Findings *findings);
