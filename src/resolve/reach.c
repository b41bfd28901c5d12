#include "resolve/reach.h"

#include "resolve/request.h"
#include "resolve/resolver_parts.h"
#include "util/text.h"

static void add_all(Closure *closure, const Queue *dependencies)
{
    for (int i = 0; i < dependencies->count; i++)
        closure_add_dependency(closure, dependencies->elements[i]);
}

/* A dependency is substituted in a build root, but not when a package is installed. */
static void add_roots(Closure *closure, const Resolver *resolver, const GPtrArray *dependencies)
{
    Packages *packages = resolver->packages;
    const ProjectConfig *config = resolver->config;
    g_auto(Wants) wants = {0};
    request_add_entries(packages->pool, dependencies, &wants);
    request_list_wants(packages, &(BuildRequest){dependencies}, config, NULL, STAGE_BUILDING,
                       &wants);
    if (config) {
        request_add_entries(packages->pool, config->preinstall, &wants);
        request_add_entries(packages->pool, config->vminstall, &wants);
    }
    add_all(closure, &wants.named);

    gboolean takes_supplements = config && project_config_has_flag(config, "dosupplements");
    if (takes_supplements)
        packages_read_all(packages);
    for (Id package = 1; package < packages->pool->nsolvables; package++) {
        if (packages_is_visible(packages, VIEW_ALL, package) &&
            (packages_is_local(packages, package) ||
             (takes_supplements && packages_at(packages, package)->supplements)))
            id_set_add(&closure->packages, package);
    }
}

/* Also follows FileProvides, which may name a package that has no such file. */
static void complete(Closure *closure)
{
    for (int done = -1; done < closure->packages.members.count;) {
        closure_complete(closure);
        done = closure->packages.members.count;
        for (int i = 0; i < closure->names.members.count; i++) {
            const GArray *names =
                id_table_get(closure->source->granted, closure->names.members.elements[i]);
            for (guint j = 0; names && j < names->len; j++)
                closure_add_dependency(closure, g_array_index(names, Id, j));
        }
    }
}

static gboolean lacks_path(const Closure *closure)
{
    for (int i = 0; i < closure->names.members.count; i++) {
        Id name = closure->names.members.elements[i];
        if (name_is_path(closure->source->pool, name) &&
            !*packages_find_providers(closure->source, VIEW_SOLVER, name))
            return TRUE;
    }
    return FALSE;
}

static void reached_package_free(gpointer data)
{
    ReachedPackage *package = data;
    GPtrArray *lists[] = {package->provides,  package->requires,   package->conflicts,
                          package->obsoletes, package->recommends, package->supplements,
                          package->files};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_free(package);
}

static ReachedPackage *reached_package_new(Packages *packages, Id id, const GArray *paths)
{
    Pool *pool = packages->pool;
    const Solvable *from = packages_at(packages, id);
    ReachedPackage *package = g_new(ReachedPackage, 1);
    *package = (ReachedPackage){
        .binary = packages_get_binary(packages, id),
        .repository = packages_repo_index(packages, id),
        .provides = capability_list_to_texts(pool, packages_get_provides(packages, id)),
        .requires = capability_list_to_texts(pool, capability_list(from, from->requires)),
        .conflicts = capability_list_to_texts(pool, capability_list(from, from->conflicts)),
        .obsoletes = capability_list_to_texts(pool, capability_list(from, from->obsoletes)),
        .recommends = capability_list_to_texts(pool, capability_list(from, from->recommends)),
        .supplements = capability_list_to_texts(pool, capability_list(from, from->supplements)),
        .files = strings_new(),
    };
    for (guint i = 0; paths && i < paths->len; i++)
        strings_add_once(package->files, pool_id2str(pool, g_array_index(paths, Id, i)));
    strings_sort(package->files);
    return package;
}

static Reach *reach_new(const Closure *closure)
{
    Packages *packages = closure->source;
    Reach *reach = g_new(Reach, 1);
    *reach = (Reach){g_ptr_array_new_with_free_func(reached_package_free), strings_new()};
    g_autoptr(GHashTable) paths = id_lists_new();
    for (int i = 0; i < closure->names.members.count; i++) {
        Id name = closure->names.members.elements[i];
        g_ptr_array_add(reach->names, capability_to_text(packages->pool, name));
        g_auto(Queue) owners = {0};
        if (name_is_path(packages->pool, name))
            packages_find_owners(packages, name, &owners);
        for (int j = 0; j < owners.count; j++)
            id_lists_add(paths, owners.elements[j], &name, sizeof name);
    }
    strings_sort(reach->names);
    for (Id package = 1; package < packages->pool->nsolvables; package++) {
        if (id_set_has(&closure->packages, package) && !packages_is_local(packages, package))
            g_ptr_array_add(reach->packages,
                            reached_package_new(packages, package, id_table_get(paths, package)));
    }
    return reach;
}

Reach *resolver_reach(Resolver *resolver, const GPtrArray *dependencies, GError **error)
{
    Packages *packages = resolver->packages;
    g_auto(Closure) closure = {packages, VIEW_ALL};
    closure.follows_recommends =
        resolver->config && project_config_has_flag(resolver->config, "dorecommends");
    add_roots(&closure, resolver, dependencies);
    complete(&closure);
    if (packages->repos_with_files == packages->repositories->len || !lacks_path(&closure))
        return reach_new(&closure);
    return packages_load_files(packages, error) ? resolver_reach(resolver, dependencies, error)
                                                : NULL;
}

void reach_free(Reach *reach)
{
    g_ptr_array_unref(reach->packages);
    g_ptr_array_unref(reach->names);
    g_free(reach);
}
