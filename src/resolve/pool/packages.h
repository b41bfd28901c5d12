/* Every package of a platform, and who provides what. Only this folder includes it.
 *
 * libsolv's pool stores the packages, but its table of providers is not used: that one must be made
 * anew whenever a package changes, and cannot show two sets of rules their own packages.
 *
 * A published package is blank until a question leads to it. So any search may move the pool's
 * strings and Reldeps: hold Ids across one, not pointers. */
#pragma once

#include "repo/table.h"
#include "resolve/pool/binary.h"
#include "resolve/pool/capability.h"
#include "resolve/pool/options.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Queue, queue_free)

/* Which packages count. */
typedef enum {
    VIEW_OBS,    /* one for each name; no file lists */
    VIEW_SOLVER, /* all that no module and no workspace package hides */
    VIEW_ALL,    /* all that the architecture can run */
    VIEW_COUNT,
} View;

#define VIEW_BIT(view) (1U << (view))

typedef struct {
    Binary *binary;     /* made on first use */
    const char *module; /* the "NAME:STREAM" that has it, or else that masks it; may be NULL */
    guint8 views;       /* VIEW_BITs, before the workspace hides anything */
    guint8 shut_out;    /* the views that `module` keeps it out of */
    guint8 is_modular;
    guint8 is_built; /* a workspace package whose RPM exists, so that all about it is known */
} PackageState;

/* A package, and one of its Provides. */
typedef struct {
    Id package;
    Id provide;
} Offer;

/* What the repositories' modules say about their packages. */
typedef struct {
    GHashTable *artifacts; /* "NAME-EPOCH:VERSION-RELEASE.ARCH" to its builds' views */
    GHashTable *masks;     /* the name of a package in one of dnf's streams, to that stream */
} Modules;

typedef struct {
    Pool *pool;
    Id arch;
    Modules modules;
    const GPtrArray *repositories;
    GPtrArray *tables; /* of RepoTable, one for each repository */
    GPtrArray *repos;  /* of Repo: the repositories', in order, and last the workspace's */
    Repo *local;
    GArray *states;   /* of PackageState, by package */
    guint generation; /* changes whenever a list of providers may have */

    GHashTable *offers; /* a name that was asked for to a GArray of Offer, of published packages */
    GHashTable *local_names;  /* a name to the workspace's package */
    GHashTable *local_offers; /* a name to a GArray of Offer */
    GHashTable *local_files;  /* a path to a GArray of Offer */

    GHashTable *owners;     /* a path to a GArray of the packages whose whole file lists have it */
    Id searched_names;      /* `owners` is complete for names below this */
    guint repos_with_files; /* how many have their whole file lists */
    GHashTable *granted;    /* FileProvides: a path to a GArray of package names */
    GHashTable *presumed; /* a dependency to the workspace package that may provide it once built */

    GHashTable *providers[VIEW_COUNT];
    GHashTable *covered[VIEW_COUNT]; /* workspace packages that need nothing beyond a snapshot */
    guint providers_generation;      /* for which those two were made */
} Packages;

Packages *packages_new(const ResolverOptions *options);
void packages_free(Packages *packages);
Id packages_put(Packages *packages, const LocalPackage *package);
/* The same for a package that has been built; 0 on failure. */
Id packages_put_rpm(Packages *packages, const char *path, gpointer owner, GError **error);
void packages_remove(Packages *packages, Id name);

static inline Solvable *packages_at(const Packages *packages, Id package)
{
    return packages->pool->solvables + package;
}

static inline PackageState *packages_state(const Packages *packages, Id package)
{
    return &g_array_index(packages->states, PackageState, package);
}

static inline gboolean packages_is_local(const Packages *packages, Id package)
{
    return packages_at(packages, package)->repo == packages->local;
}

Binary *packages_make_binary(const Packages *packages, Id package);

/* NULL for package 0, which stands for the request. */
static inline const Binary *packages_get_binary(Packages *packages, Id package)
{
    PackageState *state = packages_state(packages, package);
    if (package && !state->binary)
        state->binary = packages_make_binary(packages, package);
    return state->binary;
}

/* Its repo's place in `repos`. */
guint packages_repo_index(const Packages *packages, Id package);
/* The workspace's package of that name, or 0. */
Id packages_find_local(const Packages *packages, Id name);
gboolean packages_is_visible(const Packages *packages, View view, Id package);

/* views.c: what decides them, read once. */
void packages_prepare_views(Packages *packages, const ResolverOptions *options);
/* Sets the views and the module of all the published packages of one name, given ascending. */
void packages_decide_views(Packages *packages, const Queue *namesakes);

/* published.c: reads it with all the others of its name, since they decide who sees it. */
void packages_read(Packages *packages, Id package);
/* Appends, ascending, those in any view or none, and reads them. */
void packages_find_published(Packages *packages, TableKey key, Id name, Queue *found);
/* Of Offer: the published Provides of one name. */
const GArray *packages_get_offers(Packages *packages, Id name);
/* All of a package's, ended by 0. Its Solvable may lack them before this. */
const Id *packages_get_provides(Packages *packages, Id package);
/* For a question that no name leads into. */
void packages_read_all(Packages *packages);
/* Every name that some package provides, perhaps twice. They last until the next search. */
GPtrArray *packages_list_provided(const Packages *packages);

/* Ascending, and ended by 0. The list lasts until the generation changes. */
const Id *packages_find_providers(Packages *packages, View view, Id dependency);
/* The one with that very name, among the providers under OBS's rules; 0 when there is none. */
Id packages_find_named(Packages *packages, Id name);

/* Appends the published packages whose file lists have `path`, perhaps twice. */
void packages_find_owners(Packages *packages, Id path, Queue *owners);
/* Adds whole file lists, which may be downloaded, to the few paths that primary.xml has. */
gboolean packages_load_files(Packages *packages, GError **error);

/* `list` is ascending, and ended by 0. */
gboolean id_list_has(const Id *list, Id package);
/* For qsort() and bsearch(). */
int id_compare(const void *a, const void *b);

/* A table from Ids to GArrays. */
GHashTable *id_lists_new(void);
void id_lists_add(GHashTable *table, Id key, gconstpointer element, guint element_size);

static inline gpointer id_table_get(GHashTable *table, Id key)
{
    return g_hash_table_lookup(table, GINT_TO_POINTER(key));
}
