/* A repository that has been made ready on disk, and loading it into a libsolv pool. */
#pragma once

#include <glib.h>

struct s_Pool;
struct s_Repo;

#define REPOSITORY_DEFAULT_PRIORITY 99

/* One build of a module's stream, from modules.yaml. */
typedef struct {
    char *name;          /* nodejs */
    char *stream;        /* 18 */
    GPtrArray *packages; /* of char *, always with an epoch: nodejs-1:18.1.0-1.module_el9.x86_64 */
    GPtrArray
        *requires; /* of char *: "perl:5.26", "perl:5.24,5.26", "perl:-5.24", "perl:" for any */
} ModuleBuild;

typedef struct RepositoryData RepositoryData;

typedef struct {
    char *name;               /* for messages: oss */
    char *location;           /* an address or a path, less any password */
    int priority;             /* for the solver, as in a .repo file: the lowest number wins */
    gboolean is_sample;       /* it is made up */
    gboolean module_hotfixes; /* no module hides its packages */

    /* The rest is set once it is ready. */
    char *digest;               /* changes whenever its content does; for cache keys */
    GPtrArray *module_builds;   /* of ModuleBuild */
    GPtrArray *default_streams; /* of char *: "nodejs:16" */
    RepositoryData *data;
} Repository;

void repository_free(Repository *repository);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Repository, repository_free)

/* Adds its packages, of every architecture and sources too, to `pool` as a new repo of its name.
 * They have all dependencies, a vendor, and the few files that primary.xml lists. The pool must be
 * set to DISTTYPE_RPM. It needs no network, and may be called for any number of pools. */
struct s_Repo *repository_load(const Repository *repository, struct s_Pool *pool, GError **error);

/* Gives the packages of `repo`, which repository_load() returned, their whole file lists. It may
 * download them, so call it only when a path has no provider, and once for a repo. A repository
 * that has no such lists is left as it is. Make the pool's whatprovides again afterwards. */
gboolean repository_load_files(const Repository *repository, struct s_Repo *repo, GError **error);

/* A snapshot holds only what its workspace could reach. FALSE means that this is one, and that it
 * does not know who provides `name`, a name or a path with no version. Any answer that rests on
 * such a name would be a guess, whether or not the pool has a provider. What the snapshot's own
 * packages require is always covered, so only what comes from elsewhere needs asking about. */
gboolean repository_covers(const Repository *repository, const char *name);
