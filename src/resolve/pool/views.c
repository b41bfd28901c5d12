/* Which of the published packages OBS sees, and which dnf and zypper see. */
#include <solv/evr.h>
#include <solv/poolarch.h>
#include <string.h>

#include "resolve/pool/packages.h"
#include "resolve/pool/streams.h"
#include "util/progress.h"

/* What the modules say about one package. */
typedef struct {
    const char *module;
    guint views; /* those in which one of its builds is on */
} Artifact;

static void add_mask(Modules *modules, Pool *pool, const char *artifact, const char *module)
{
    const char *colon = strchr(artifact, ':');
    const char *dash = colon ? memrchr(artifact, '-', colon - artifact) : NULL;
    if (!dash || g_str_has_suffix(artifact, ".src") || g_str_has_suffix(artifact, ".nosrc"))
        return;
    Id name = pool_strn2id(pool, artifact, (unsigned)(dash - artifact), 1);
    g_hash_table_insert(modules->masks, GINT_TO_POINTER(name), (gpointer)module);
}

static void add_build(Modules *modules, Pool *pool, const ModuleBuild *build, guint views)
{
    g_autofree char *label = g_strdup_printf("%s:%s", build->name, build->stream);
    const char *module = g_intern_string(label);
    for (guint i = 0; i < build->packages->len; i++) {
        Artifact *artifact = g_hash_table_lookup(modules->artifacts, build->packages->pdata[i]);
        if (!artifact) {
            artifact = g_new0(Artifact, 1);
            artifact->module = module;
            g_hash_table_insert(modules->artifacts, build->packages->pdata[i], artifact);
        }
        artifact->views |= views;
        if (views & VIEW_BIT(VIEW_SOLVER))
            add_mask(modules, pool, build->packages->pdata[i], module);
    }
}

static void read_modules(Modules *modules, Pool *pool, const ResolverOptions *options)
{
    g_autoptr(GHashTable) for_obs = streams_for_obs(options);
    g_autoptr(GHashTable) for_solver = streams_for_solver(options);
    for (guint i = 0; i < options->repositories->len; i++) {
        const GPtrArray *builds = ((Repository *)options->repositories->pdata[i])->module_builds;
        for (guint j = 0; builds && j < builds->len; j++) {
            gconstpointer build = builds->pdata[j];
            add_build(modules, pool, build,
                      (g_hash_table_contains(for_obs, build) ? VIEW_BIT(VIEW_OBS) : 0) |
                          (g_hash_table_contains(for_solver, build) ? VIEW_BIT(VIEW_SOLVER) : 0));
        }
    }
}

static const Artifact *find_artifact(const Modules *modules, const Pool *pool,
                                     const Solvable *solvable)
{
    if (!g_hash_table_size(modules->artifacts))
        return NULL;
    const char *evr = pool_id2str(pool, solvable->evr);
    g_autofree char *key =
        g_strconcat(pool_id2str(pool, solvable->name), strchr(evr, ':') ? "-" : "-0:", evr, ".",
                    pool_id2str(pool, solvable->arch), NULL);
    return g_hash_table_lookup(modules->artifacts, key);
}

/* dnf hides a plain package that provides the name of one in a stream that is on. */
static const char *find_mask(Packages *packages, Id package)
{
    GHashTable *masks = packages->modules.masks;
    if (!g_hash_table_size(masks))
        return NULL;
    const char *module = NULL;
    for (const Id *each = packages_get_provides(packages, package); *each && !module; each++)
        module = id_table_get(masks, capability_name(packages->pool, *each));
    return module;
}

static void apply_modules(Packages *packages, Id package)
{
    const Pool *pool = packages->pool;
    const Solvable *solvable = packages_at(packages, package);
    const Repository *repository =
        packages->repositories->pdata[packages_repo_index(packages, package)];
    PackageState *state = packages_state(packages, package);
    const Artifact *artifact = find_artifact(&packages->modules, pool, solvable);
    guint allowed = VIEW_BIT(VIEW_ALL) | (repository->module_hotfixes ? VIEW_BIT(VIEW_SOLVER) : 0);
    state->is_modular = artifact != NULL;
    state->module = artifact ? artifact->module : find_mask(packages, package);
    if (state->module)
        state->shut_out = ~(allowed | (artifact ? artifact->views : VIEW_BIT(VIEW_OBS)));
    state->views &= ~state->shut_out;
    /* OBS, downloading on demand, drops what was built for a module that is no longer listed. */
    if (!artifact && repository->module_builds && repository->module_builds->len &&
        strstr(pool_id2str(pool, solvable->evr), ".module_"))
        state->views &= ~VIEW_BIT(VIEW_OBS);
}

/* Of two packages with one name in one repository, does OBS take the later? */
static gboolean supersedes(const Packages *packages, Id later, Id earlier)
{
    const Pool *pool = packages->pool;
    const Solvable *a = packages_at(packages, later);
    const Solvable *b = packages_at(packages, earlier);
    int order =
        packages_state(packages, later)->is_modular - packages_state(packages, earlier)->is_modular;
    if (!order)
        order = pool_evrcmp(pool, a->evr, b->evr, EVRCMP_COMPARE);
    if (!order)
        order = strcmp(pool_id2str(pool, a->evr), pool_id2str(pool, b->evr));
    if (!order)
        order = (a->arch == ARCH_NOARCH) - (b->arch == ARCH_NOARCH);
    if (!order)
        order = strcmp(pool_id2str(pool, a->arch), pool_id2str(pool, b->arch));
    return order >= 0;
}

/* The first repository that has a name hides it in all the others. */
static void keep_one(Packages *packages, const Queue *namesakes)
{
    Id holder = 0;
    for (int i = 0; i < namesakes->count; i++) {
        Id package = namesakes->elements[i];
        if (!(packages_state(packages, package)->views & VIEW_BIT(VIEW_OBS)))
            continue;
        Id loser = package;
        if (!holder ||
            (packages_at(packages, holder)->repo == packages_at(packages, package)->repo &&
             supersedes(packages, package, holder))) {
            loser = holder;
            holder = package;
        }
        packages_state(packages, loser)->views &= ~VIEW_BIT(VIEW_OBS);
    }
}

/* An x86_64 repository of OBS has no i686 packages, though the distro's own does. */
static guint views_of_arch(Pool *pool, Id arch, Id native)
{
    if (!pool_arch2score(pool, arch))
        return 0;
    guint views = VIEW_BIT(VIEW_SOLVER) | VIEW_BIT(VIEW_ALL);
    gboolean is_native = arch == ARCH_NOARCH || arch == native ||
                         pool_arch2color(pool, arch) == pool_arch2color(pool, native);
    return is_native ? views | VIEW_BIT(VIEW_OBS) : views;
}

/* A repository for one architecture is easily given for a matrix of two. */
static void note_foreign(const Packages *packages, const Repo *repo, const RepoTable *table)
{
    Pool *pool = packages->pool;
    Id foreign = 0;
    const char *last = NULL;
    for (Id package = repo->start; package < repo->end; package++) {
        const char *text = repo_table_get_arch(table, package);
        Id its = text == last ? ARCH_NOARCH : pool_str2id(pool, text, 1);
        last = text;
        if (its == ARCH_NOARCH || its == ARCH_SRC || its == ARCH_NOSRC)
            continue;
        if (pool_arch2score(pool, its))
            return;
        foreign = its;
    }
    if (foreign)
        note_once("'%s' has packages for %s, but none for %s", repo->name,
                  pool_id2str(pool, foreign), pool_id2str(pool, packages->arch));
}

void packages_prepare_views(Packages *packages, const ResolverOptions *options)
{
    packages->arch = pool_str2id(packages->pool, options->arch, 1);
    packages->modules = (Modules){g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                                  g_hash_table_new(NULL, NULL)};
    read_modules(&packages->modules, packages->pool, options);
    for (guint i = 0; i < packages->tables->len; i++)
        note_foreign(packages, packages->repos->pdata[i], packages->tables->pdata[i]);
}

void packages_decide_views(Packages *packages, const Queue *namesakes)
{
    for (int i = 0; i < namesakes->count; i++) {
        Id package = namesakes->elements[i];
        packages_state(packages, package)->views =
            views_of_arch(packages->pool, packages_at(packages, package)->arch, packages->arch);
        apply_modules(packages, package);
    }
    keep_one(packages, namesakes);
}
