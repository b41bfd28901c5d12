/* Questions to a Resolver and to its answers. */
#include <solv/evr.h>
#include <string.h>

#include "resolve/resolver.h"
#include "resolve/resolver_parts.h"

const RootEntry *resolution_find(const Resolution *resolution, const char *name)
{
    for (guint i = 0; i < resolution->root->len; i++) {
        const RootEntry *entry = &g_array_index(resolution->root, RootEntry, i);
        if (g_str_equal(entry->binary->name, name))
            return entry;
    }
    return NULL;
}

char *resolution_why(const Resolution *resolution, const RootEntry *entry)
{
    return capability_to_text(resolution->resolver->packages->pool, entry->dependency);
}

static gboolean is_namesake(const Packages *packages, Id package, Id dependency)
{
    return packages_at(packages, package)->name == capability_name(packages->pool, dependency);
}

const Binary *resolution_find_provider(const Resolution *resolution, const char *dependency)
{
    Packages *packages = resolution->resolver->packages;
    Id wanted = capability_parse(packages->pool, dependency);
    const Id *providers = packages_find_providers(packages, VIEW_ALL, wanted);
    const Binary *found = NULL;
    for (guint i = 0; i < resolution->root->len; i++) {
        const Binary *binary = g_array_index(resolution->root, RootEntry, i).binary;
        /* The workspace may have replaced it since. */
        Id now = packages_is_local(packages, binary->id)
                     ? packages_find_local(packages, packages_at(packages, binary->id)->name)
                     : binary->id;
        if (id_list_has(providers, now) && (!found || is_namesake(packages, now, wanted)))
            found = binary;
    }
    return found;
}

typedef struct {
    const Packages *packages;
    Id dependency;
} Ranking;

static int priority_of(const Packages *packages, Id package)
{
    guint index = packages_repo_index(packages, package);
    return index < packages->repositories->len
               ? ((const Repository *)packages->repositories->pdata[index])->priority
               : 0;
}

static int compare_providers(gconstpointer a, gconstpointer b, gpointer data)
{
    const Ranking *ranking = data;
    const Packages *packages = ranking->packages;
    const Binary *first = *(const Binary *const *)a;
    const Binary *second = *(const Binary *const *)b;
    const Solvable *one = packages_at(packages, first->id);
    const Solvable *other = packages_at(packages, second->id);
    int order = is_namesake(packages, second->id, ranking->dependency) -
                is_namesake(packages, first->id, ranking->dependency);
    if (!order)
        order = priority_of(packages, first->id) - priority_of(packages, second->id);
    if (!order)
        order = strcmp(first->name, second->name);
    if (!order)
        order = pool_evrcmp(packages->pool, other->evr, one->evr, EVRCMP_COMPARE);
    /* x86_64 before i686. */
    return order ? order : strcmp(second->arch, first->arch);
}

GPtrArray *resolver_find_providers(Resolver *resolver, const char *dependency)
{
    Packages *packages = resolver->packages;
    Ranking ranking = {packages, capability_parse(packages->pool, dependency)};
    GPtrArray *binaries = g_ptr_array_new();
    for (const Id *each =
             packages_find_providers(packages, resolver_build_view(resolver), ranking.dependency);
         *each; each++)
        g_ptr_array_add(binaries, (gpointer)packages_get_binary(packages, *each));
    g_ptr_array_sort_with_data(binaries, compare_providers, &ranking);
    return binaries;
}

static gboolean is_published(Resolver *resolver, Id package)
{
    return packages_is_visible(resolver->packages, resolver_build_view(resolver), package) &&
           !packages_is_local(resolver->packages, package);
}

GPtrArray *resolver_list_published(Resolver *resolver)
{
    packages_read_all(resolver->packages);
    GPtrArray *binaries = g_ptr_array_new();
    for (Id package = 1; package < resolver->packages->pool->nsolvables; package++)
        if (is_published(resolver, package))
            g_ptr_array_add(binaries, (gpointer)packages_get_binary(resolver->packages, package));
    return binaries;
}

GPtrArray *resolver_find_requirers(Resolver *resolver, const char *name)
{
    Packages *packages = resolver->packages;
    g_auto(Queue) found = {0};
    packages_find_published(packages, TABLE_REQUIRES, pool_str2id(packages->pool, name, 1), &found);
    GPtrArray *binaries = g_ptr_array_new();
    for (int i = 0; i < found.count; i++)
        if (is_published(resolver, found.elements[i]))
            g_ptr_array_add(binaries, (gpointer)packages_get_binary(packages, found.elements[i]));
    return binaries;
}

GPtrArray *resolver_get_provides(Resolver *resolver, const Binary *binary)
{
    return capability_list_to_texts(resolver->packages->pool,
                                    packages_get_provides(resolver->packages, binary->id));
}

GPtrArray *resolver_get_requires(Resolver *resolver, const Binary *binary)
{
    const Solvable *solvable = packages_at(resolver->packages, binary->id);
    return capability_list_to_texts(resolver->packages->pool,
                                    capability_list(solvable, solvable->requires));
}

GPtrArray *resolver_get_conflicts(Resolver *resolver, const Binary *binary)
{
    const Solvable *solvable = packages_at(resolver->packages, binary->id);
    return capability_list_to_texts(resolver->packages->pool,
                                    capability_list(solvable, solvable->conflicts));
}

PublishedRpm *resolver_get_rpm(Resolver *resolver, const Binary *binary, GError **error)
{
    PublishedRpm *rpm = g_hash_table_lookup(resolver->rpms, binary);
    if (rpm)
        return rpm;
    const Packages *packages = resolver->packages;
    Solvable *solvable = packages_at(packages, binary->id);
    const Repository *repository =
        packages->repositories->pdata[packages_repo_index(packages, binary->id)];
    if (g_hash_table_add(resolver->located, solvable->repo) &&
        !repository_load_locations(repository, solvable->repo, error))
        return NULL;
    rpm = published_rpm_new(repository, solvable, error);
    if (rpm)
        g_hash_table_insert(resolver->rpms, (gpointer)binary, rpm);
    return rpm;
}
