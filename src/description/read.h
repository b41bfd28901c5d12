/* Reading a description. */
#pragma once

#include "condition/items.h"
#include "workspace/workspace.h"

/* Reads and checks the file; the error lists every mistake in it. */
Package *description_load(const Workspace *workspace, const char *path, GError **error);
/* The same for `text`, as if it were at `path`. */
Package *description_parse(const Workspace *workspace, const char *path, const char *text,
                           GError **error);

/* The two halves of that. Reading looks at no other package, so it is enough for learning the level
 * and names of one that is used. It gives NULL only for a file that cannot be parsed. */
Package *description_read(const Workspace *workspace, const char *path, Findings *findings);
void description_check(const Workspace *workspace, const Package *package, Findings *findings);

gboolean description_has_extension(const char *file_name);
ConditionScope description_scope(const Workspace *workspace, const Variant *variant);

/* For the list at `list` in a variant that has loaded: its Items, and items_select() of them. */
GPtrArray *description_items(const Workspace *workspace, const Variant *variant, const Node *list);
GPtrArray *description_select(const Workspace *workspace, const Variant *variant, const Node *list,
                              const Target *target);

/* "" when the description names none. */
const char *description_get_build_system(const Variant *variant);
