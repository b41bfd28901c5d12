/* The packages of a workspace, found by name and read only when they are wanted. */
#pragma once

#include "workspace/package_file.h"

PackageIndex *package_index_new(void);
void package_index_free(PackageIndex *index);
/* Lists the workspace's folders. */
gboolean package_index_scan(Workspace *workspace, GError **error);

/* What `uses` means by `name`: always a Variant with a tree. When nothing knows the name, `level`
 * (which may be NULL) stands in. */
const Variant *package_index_find_usable(const Workspace *workspace, const char *name,
                                         const Node *level, Findings *findings);
GPtrArray *package_index_usable_names(const Workspace *workspace);

/* The member that has the package or variant `name`, or NULL. */
PackageFile *package_index_find(const Workspace *workspace, const char *name);
/* The same for a name that the user typed, which the installed catalogue may supply. */
PackageFile *package_index_find_named(Workspace *workspace, const char *name, GError **error);
/* Makes a file a member, in place of any package of its name. */
PackageFile *package_index_join(Workspace *workspace, const char *typed);
/* Lets `package` stand for the member of its name, and returns that one, to be swapped back. */
Package *package_index_swap(Workspace *workspace, Package *package);
