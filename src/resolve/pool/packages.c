#include "resolve/pool/packages.h"

#include <solv/poolarch.h>

#include "repo/load.h"
#include "repo/rpms.h"
#include "util/text.h"

GHashTable *id_lists_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
}

void id_lists_add(GHashTable *table, Id key, gconstpointer element, guint element_size)
{
    GArray *list = id_table_get(table, key);
    if (!list) {
        list = g_array_new(FALSE, FALSE, element_size);
        g_hash_table_insert(table, GINT_TO_POINTER(key), list);
    }
    g_array_append_vals(list, element, 1);
}

static void state_clear(gpointer data)
{
    Binary *binary = ((PackageState *)data)->binary;
    if (!binary)
        return;
    g_free(binary->name);
    g_free(binary->evr);
    g_free(binary->arch);
    g_free(binary);
}

static void grant_paths(Packages *packages, const ProjectConfig *config)
{
    GHashTableIter each;
    gpointer path = NULL;
    gpointer value = NULL;
    g_hash_table_iter_init(&each, config->file_provides);
    while (g_hash_table_iter_next(&each, &path, &value)) {
        const GPtrArray *names = value;
        for (guint i = 0; i < names->len; i++) {
            Id name = pool_str2id(packages->pool, names->pdata[i], 1);
            id_lists_add(packages->granted, pool_str2id(packages->pool, path, 1), &name,
                         sizeof name);
        }
    }
}

static Packages *packages_new_empty(const ResolverOptions *options)
{
    Packages *packages = g_new0(Packages, 1);
    packages->pool = pool_create();
    pool_setdisttype(packages->pool, DISTTYPE_RPM);
    packages->repositories = options->repositories;
    packages->tables = g_ptr_array_new_with_free_func(g_free);
    packages->repos = g_ptr_array_new();
    packages->states = g_array_new(FALSE, TRUE, sizeof(PackageState));
    g_array_set_clear_func(packages->states, state_clear);
    packages->offers = id_lists_new();
    packages->local_names = g_hash_table_new(NULL, NULL);
    packages->local_offers = id_lists_new();
    packages->local_files = id_lists_new();
    packages->owners = id_lists_new();
    packages->granted = id_lists_new();
    packages->presumed = g_hash_table_new(NULL, NULL);
    for (View view = 0; view < VIEW_COUNT; view++) {
        packages->providers[view] = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        packages->covered[view] = g_hash_table_new(NULL, NULL);
    }
    return packages;
}

Packages *packages_new(const ResolverOptions *options)
{
    Packages *packages = packages_new_empty(options);
    for (guint i = 0; i < options->repositories->len; i++) {
        const Repository *repository = options->repositories->pdata[i];
        Repo *repo = repo_create(packages->pool, repository->name);
        g_ptr_array_add(packages->repos, repo);
        g_ptr_array_add(packages->tables, repository_open_table(repository, repo));
    }
    packages->local = repo_create(packages->pool, WORKSPACE_REPOSITORY);
    g_ptr_array_add(packages->repos, packages->local);
    pool_setarch(packages->pool, options->arch);
    g_array_set_size(packages->states, packages->pool->nsolvables);
    packages_prepare_views(packages, options);
    if (options->config)
        grant_paths(packages, options->config);
    return packages;
}

void packages_free(Packages *packages)
{
    for (View view = 0; view < VIEW_COUNT; view++) {
        g_hash_table_unref(packages->providers[view]);
        g_hash_table_unref(packages->covered[view]);
    }
    g_hash_table_unref(packages->presumed);
    g_hash_table_unref(packages->granted);
    g_hash_table_unref(packages->owners);
    g_hash_table_unref(packages->local_files);
    g_hash_table_unref(packages->local_offers);
    g_hash_table_unref(packages->local_names);
    g_hash_table_unref(packages->offers);
    g_hash_table_unref(packages->modules.masks);
    g_hash_table_unref(packages->modules.artifacts);
    g_ptr_array_unref(packages->tables);
    g_array_unref(packages->states);
    g_ptr_array_unref(packages->repos);
    pool_free(packages->pool);
    g_free(packages);
}

static Offset store_list(Packages *packages, Offset list, const GPtrArray *texts)
{
    for (guint i = 0; texts && i < texts->len; i++) {
        Id dependency = capability_parse(packages->pool, texts->pdata[i]);
        list = repo_addid_dep(packages->local, list, dependency, 0);
    }
    return list;
}

static void index_local(Packages *packages, Id package, const GPtrArray *files)
{
    const Solvable *solvable = packages_at(packages, package);
    for (const Id *provide = capability_list(solvable, solvable->provides); *provide; provide++) {
        Offer offer = {package, *provide};
        id_lists_add(packages->local_offers, capability_name(packages->pool, *provide), &offer,
                     sizeof offer);
    }
    for (guint i = 0; files && i < files->len; i++) {
        Offer offer = {package, pool_str2id(packages->pool, files->pdata[i], 1)};
        id_lists_add(packages->local_files, offer.provide, &offer, sizeof offer);
    }
}

/* A package that is replaced stays in the pool, in no view, so that its Binary lasts. */
static void adopt(Packages *packages, Id package, const GPtrArray *files, gpointer owner)
{
    Id name = packages_at(packages, package)->name;
    packages_remove(packages, name);
    g_array_set_size(packages->states, packages->pool->nsolvables);
    packages_state(packages, package)->views = VIEW_BIT(VIEW_COUNT) - 1;
    packages_get_binary(packages, package);
    packages_state(packages, package)->binary->owner = owner;
    g_hash_table_insert(packages->local_names, GINT_TO_POINTER(name), GINT_TO_POINTER(package));
    index_local(packages, package, files);
}

Id packages_put(Packages *packages, const LocalPackage *package)
{
    Pool *pool = packages->pool;
    Id name = pool_str2id(pool, package->name, 1);
    Id id = repo_add_solvable(packages->local);
    Solvable *solvable = packages_at(packages, id);
    solvable->name = name;
    solvable->evr = pool_str2id(pool, package->evr, 1);
    solvable->arch = pool_str2id(pool, package->arch, 1);
    Id itself = pool_rel2id(pool, name, solvable->evr, REL_EQ, 1);
    solvable->provides =
        store_list(packages, repo_addid_dep(packages->local, 0, itself, 0), package->provides);
    solvable->requires = store_list(packages, 0, package->requires);
    solvable->conflicts = store_list(packages, 0, package->conflicts);
    solvable->obsoletes = store_list(packages, 0, package->obsoletes);
    solvable->recommends = store_list(packages, 0, package->recommends);
    solvable->supplements = store_list(packages, 0, package->supplements);

    adopt(packages, id, package->files, package->owner);
    return id;
}

Id packages_put_rpm(Packages *packages, const char *path, gpointer owner, GError **error)
{
    Id id = repo_add_rpm_file(packages->local, path, error);
    if (!id)
        return 0;
    repo_internalize(packages->local);
    g_autoptr(GPtrArray) files = strings_new();
    Dataiterator each;
    dataiterator_init(&each, packages->pool, packages->local, id, SOLVABLE_FILELIST, NULL,
                      SEARCH_FILES | SEARCH_COMPLETE_FILELIST);
    while (dataiterator_step(&each))
        g_ptr_array_add(files, g_strdup(each.kv.str));
    dataiterator_free(&each);
    adopt(packages, id, files, owner);
    packages_state(packages, id)->is_built = TRUE;
    return id;
}

void packages_remove(Packages *packages, Id name)
{
    Id package = packages_find_local(packages, name);
    if (package)
        packages_state(packages, package)->views = 0;
    g_hash_table_remove(packages->local_names, GINT_TO_POINTER(name));
    packages->generation++;
}

Binary *packages_make_binary(const Packages *packages, Id package)
{
    const Solvable *solvable = packages_at(packages, package);
    Binary *binary = g_new(Binary, 1);
    *binary = (Binary){
        .name = g_strdup(pool_id2str(packages->pool, solvable->name)),
        .evr = g_strdup(pool_id2str(packages->pool, solvable->evr)),
        .arch = g_strdup(pool_id2str(packages->pool, solvable->arch)),
        .repository = solvable->repo->name,
        .id = package,
    };
    return binary;
}

guint packages_repo_index(const Packages *packages, Id package)
{
    guint index = 0;
    g_ptr_array_find(packages->repos, packages_at(packages, package)->repo, &index);
    return index;
}

Id packages_find_local(const Packages *packages, Id name)
{
    return GPOINTER_TO_INT(id_table_get(packages->local_names, name));
}

gboolean packages_is_visible(const Packages *packages, View view, Id package)
{
    if (!(packages_state(packages, package)->views & VIEW_BIT(view)))
        return FALSE;
    return view == VIEW_ALL || packages_is_local(packages, package) ||
           !packages_find_local(packages, packages_at(packages, package)->name);
}

json_t *binary_to_json(const Binary *binary)
{
    if (!binary)
        return json_null();
    return json_pack("{so so so so}", "name", json_from_text(binary->name), "version",
                     json_from_text(binary->evr), "arch", json_from_text(binary->arch),
                     "repository", json_from_text(binary->repository));
}
