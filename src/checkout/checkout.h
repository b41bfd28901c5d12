/* A checkout of OpenHPC, and hand-written specs from anywhere. */
#pragma once

#include "description/package.h"

typedef struct OhpcTree OhpcTree;

gboolean ohpc_tree_is_at(const char *folder);

/* Reads the OBS configuration, if there is one. It is called before the workspace has its targets:
 * it writes the checkout's matrix into `defaults`, and defines there any family that an old branch
 * has. `fields` are the keys of `defaults`, and `release` may be NULL. */
OhpcTree *ohpc_tree_open(const char *root, const char *release, Node *defaults, const Field *fields,
                         GError **error);
void ohpc_tree_free(OhpcTree *tree);

/* Of Package, owned by the array: the hand-written specs, or those of the chosen release. */
GPtrArray *ohpc_tree_packages(const OhpcTree *tree, const Targets *targets, GError **error);
/* The section of the OBS configuration that counts, or "". */
const char *ohpc_tree_get_release(const OhpcTree *tree);

/* Does the release, if one was chosen, rebuild this package? */
gboolean ohpc_tree_includes(const OhpcTree *tree, const char *name);

/* Gives a package the skips and the families that the OBS configuration has for its name. The two
 * functions that load hand-written specs do this themselves. */
void ohpc_tree_narrow(const OhpcTree *tree, const Targets *targets, Package *package);
/* The level under which the OBS configuration lists a package, and where; FALSE if it does not. */
gboolean ohpc_tree_listed_level(const OhpcTree *tree, const char *name, Level *level,
                                Position *position);

/* Of Finding: the misspelt keys and packages in the release's section of that configuration. */
GPtrArray *ohpc_tree_find_slips(const OhpcTree *tree, const Targets *targets);

/* One hand-written spec or component folder. `tree` may be NULL. */
Package *hand_written_load(const OhpcTree *tree, const Targets *targets, const char *path,
                           GError **error);
