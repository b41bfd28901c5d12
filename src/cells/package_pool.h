/* What one environment offers one distro and architecture, with the workspace's packages in front.
 */
#pragma once

#include "environment/environment.h"
#include "evaluate/evaluation.h"
#include "resolve/resolver.h"

typedef struct {
    const Platform *platform;
    const ProjectConfig *config; /* NULL when none is known */
    Resolver *resolver;          /* while it is open */
    GHashTable *binaries;        /* likewise: a name to the workspace's Binary of that name */
} Depot;

/* The environment must be loaded for this target. */
Depot *depot_new(const Environment *environment, const Distro *distro, const char *arch);
void depot_free(Depot *depot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Depot, depot_free)

/* Loads the repositories, unless it is open. They take much memory, so close it after use. */
gboolean depot_open(Depot *depot, GError **error);
void depot_close(Depot *depot);

/* The packages that an evaluation builds. Removing leaves those that another owner has taken over.
 */
void depot_put(Depot *depot, const Evaluation *evaluation, gpointer owner);
void depot_remove(Depot *depot, const Evaluation *evaluation, gconstpointer owner);

Resolution *depot_build_root(const Depot *depot, const Evaluation *evaluation, GError **error);
/* The published package of that name that the rules would choose, or NULL. One that the workspace
 * has put in hides it. */
const Binary *depot_find_published(const Depot *depot, const char *name);
gboolean depot_provides(const Depot *depot, const char *dependency);
