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
} PackagePool;

/* The environment must be loaded for this target. */
PackagePool *package_pool_new(const Environment *environment, const Distro *distro,
                              const char *arch);
void package_pool_free(PackagePool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PackagePool, package_pool_free)

/* Does nothing if it is open. An open one takes some megabytes, so close it after use. */
void package_pool_open(PackagePool *pool);
void package_pool_close(PackagePool *pool);

/* The packages that an evaluation builds. Removing leaves those that another owner has taken over.
 */
void package_pool_put(PackagePool *pool, const Evaluation *evaluation, gpointer owner);
void package_pool_remove(PackagePool *pool, const Evaluation *evaluation, gconstpointer owner);

Resolution *package_pool_build_root(const PackagePool *pool, const Evaluation *evaluation,
                                    GError **error);
/* The published package of that name that the rules would choose, or NULL. One that the workspace
 * has put in hides it. */
const Binary *package_pool_find_published(const PackagePool *pool, const char *name);
gboolean package_pool_provides(const PackagePool *pool, const char *dependency);
