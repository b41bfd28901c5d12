/* A repository of packages. prepare.h makes it ready, and load.h puts it into a libsolv pool. */
#pragma once

#include "repo/source.h"
#include "util/cache.h"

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
    gboolean is_ready;
    GPtrArray *module_builds;   /* of ModuleBuild */
    GPtrArray *default_streams; /* of char *: "nodejs:16" */
    RepositoryData *data;
} Repository;

/* A repository with an empty source. */
Repository *repository_new(const char *name, const char *location);
void repository_free(Repository *repository);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Repository, repository_free)

RepositorySource *repository_get_source(const Repository *repository);

/* Adds a URL or a path, which is relative to `folder`. The first one becomes the location. */
gboolean repository_add_address(Repository *repository, const char *address, const char *folder,
                                GError **error);

/* Would the two hold the same packages, under the same name and priority? */
gboolean repository_equal(const Repository *a, const Repository *b);

/* What its entry in the cache is of. */
char *repository_identity(const Repository *repository);
/* Of one that is ready: adds all that decides what it offers the solver. */
void repository_add_to_key(const Repository *repository, CacheKey *key);
gboolean repository_is_local(const Repository *repository);
/* Of one that is ready: can it tell every file of its packages? A snapshot cannot, nor can OBS. */
gboolean repository_has_file_lists(const Repository *repository);
/* Says which repository `error` is about. Returns FALSE. */
gboolean repository_prefix_error(const Repository *repository, GError **error);

/* A snapshot holds only what its workspace could reach. FALSE means that this is one, and that it
 * does not know who provides `name`, a name or a path with no version. Any answer that rests on
 * such a name would be a guess, whether or not the pool has a provider. What the snapshot's own
 * packages require is always covered, so only what comes from elsewhere needs asking about. */
gboolean repository_covers(const Repository *repository, const char *name);
