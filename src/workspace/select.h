/* Choosing a workspace's packages, each of them read and checked. */
#pragma once

#include "workspace/workspace.h"

/* The borrowed Variants that `names` stand for, or all for none. A name is that of a package (all
 * its variants) or of a variant, or a path to a description, a spec or a component folder. A file
 * from outside joins the workspace, in place of any package of its name; so select what the user
 * named before asking for all. */
GPtrArray *workspace_select(Workspace *workspace, char *const *names, GError **error);

/* NULL, with no error, when there is none of that name. */
const Variant *workspace_find_variant(Workspace *workspace, const char *name, GError **error);

GPtrArray *workspace_package_names(const Workspace *workspace);
