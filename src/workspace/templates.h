/* Where templates come from: a lock, the workspace's templates/, or the installed ones. */
#pragma once

#include "workspace/workspace.h"

char *template_file_read(const Workspace *workspace, const char *name, GError **error);
/* The user's own, as FOLDER/FILE. */
GPtrArray *template_override_names(const Workspace *workspace);
/* The names of templates/build/NAME.spec. */
GPtrArray *template_build_systems(const Workspace *workspace);
/* Has the workspace its own copy of this file, from before the file's job changed? Such files carry
 * the comment "format 2" since. */
gboolean template_is_format_1(const Workspace *workspace, const char *name);

/* Fails when the workspace's own copy of a template would leave out a key that `variant` has. */
gboolean templates_check_keys(const Workspace *workspace, const Variant *variant, GError **error);
