#include "resolve/pool/packages.h"

#include <string.h>

#include "rpmtext/dependency.h"

/* `offers` may be NULL. */
static void add_matching(Packages *packages, const GArray *offers, Id dependency, Queue *found)
{
    for (guint i = 0; offers && i < offers->len; i++) {
        const Offer *offer = &g_array_index(offers, Offer, i);
        if (!ISRELDEP(dependency) || pool_match_dep(packages->pool, offer->provide, dependency))
            queue_push(found, offer->package);
    }
}

static void add_holders(Packages *packages, View view, Id path, Queue *found)
{
    const GArray *names = view == VIEW_OBS ? id_table_get(packages->granted, path) : NULL;
    for (guint i = 0; names && i < names->len; i++) {
        Id name = g_array_index(names, Id, i);
        /* No package is named like a path, and asking for one here might never end. */
        if (!id_table_get(packages->granted, name))
            queue_push(found, packages_find_named(packages, name));
    }
    if (view == VIEW_OBS || !name_is_path(packages->pool, path))
        return;
    packages_find_owners(packages, path, found);
    add_matching(packages, id_table_get(packages->local_files, path), path, found);
}

static gboolean has_local_offer(const Packages *packages, Id package, Id name)
{
    const GArray *offers = id_table_get(packages->local_offers, name);
    for (guint i = 0; offers && i < offers->len; i++) {
        if (g_array_index(offers, Offer, i).package == package)
            return TRUE;
    }
    return FALSE;
}

/* Hidden packages too. */
static void find_candidates(Packages *packages, View view, Id dependency, Queue *candidates)
{
    Id name = capability_name(packages->pool, dependency);
    add_matching(packages, packages_get_offers(packages, name), dependency, candidates);
    add_matching(packages, id_table_get(packages->local_offers, name), dependency, candidates);
    add_holders(packages, view, name, candidates);
}

/* Sonames, pkgconfig() and paths come from a package's files, which a spec does not show. When only
 * a published package has one, and the workspace builds that package anew, the new one stands in.
 */
static Id find_successor(Packages *packages, View view, Id name)
{
    if (!name_is_found_by_build(pool_id2str(packages->pool, name)))
        return 0;
    g_auto(Queue) candidates = {0};
    find_candidates(packages, view, name, &candidates);
    for (int i = 0; i < candidates.count; i++) {
        Id package = candidates.elements[i];
        if (!(packages_state(packages, package)->views & VIEW_BIT(view)))
            continue;
        Id successor = packages_find_local(packages, packages_at(packages, package)->name);
        if (successor && successor != package && !packages_state(packages, successor)->is_built &&
            !has_local_offer(packages, successor, name))
            return successor;
    }
    return 0;
}

static void find_plain(Packages *packages, View view, Id dependency, Queue *found)
{
    g_auto(Queue) candidates = {0};
    find_candidates(packages, view, dependency, &candidates);
    for (int i = 0; i < candidates.count; i++) {
        if (packages_is_visible(packages, view, candidates.elements[i]))
            queue_push(found, candidates.elements[i]);
    }
    if (found->count || view == VIEW_ALL)
        return;
    Id successor = find_successor(packages, view, capability_name(packages->pool, dependency));
    if (successor) {
        queue_push(found, successor);
        g_hash_table_insert(packages->presumed, GINT_TO_POINTER(dependency),
                            GINT_TO_POINTER(successor));
    }
}

gboolean id_list_has(const Id *list, Id package)
{
    while (*list && *list < package)
        list++;
    return package && *list == package;
}

/* Of a condition, only the packages that it may ask for count. */
static void find_rich(Packages *packages, View view, Reldep rich, Queue *found)
{
    if (rich.flags == REL_COND || rich.flags == REL_UNLESS) {
        const Reldep *branches = capability_as_rich(packages->pool, rich.evr);
        rich.evr = branches && branches->flags == REL_ELSE ? branches->evr : rich.name;
    }
    const Id *left = packages_find_providers(packages, view, rich.name);
    const Id *right = packages_find_providers(packages, view, rich.evr);
    gboolean is_filter = rich.flags == REL_WITH || rich.flags == REL_WITHOUT;
    for (; *left; left++) {
        if (!is_filter || id_list_has(right, *left) == (rich.flags == REL_WITH))
            queue_push(found, *left);
    }
    for (; !is_filter && *right; right++)
        queue_push(found, *right);
}

int id_compare(const void *a, const void *b)
{
    return *(const Id *)a - *(const Id *)b;
}

static Id *to_sorted_list(Queue *found)
{
    if (found->count > 1)
        qsort(found->elements, found->count, sizeof(Id), id_compare);
    Id *list = g_new(Id, found->count + 1);
    int count = 0;
    for (int i = 0; i < found->count; i++) {
        if (!count || list[count - 1] != found->elements[i])
            list[count++] = found->elements[i];
    }
    list[count] = 0;
    return list;
}

const Id *packages_find_providers(Packages *packages, View view, Id dependency)
{
    if (packages->providers_generation != packages->generation) {
        packages->providers_generation = packages->generation;
        g_hash_table_remove_all(packages->presumed);
        for (View each = 0; each < VIEW_COUNT; each++) {
            g_hash_table_remove_all(packages->providers[each]);
            g_hash_table_remove_all(packages->covered[each]);
        }
    }
    Id *list = id_table_get(packages->providers[view], dependency);
    if (list)
        return list;

    g_auto(Queue) found = {0};
    const Reldep *rich = capability_as_rich(packages->pool, dependency);
    if (rich)
        find_rich(packages, view, *rich, &found);
    else if (!capability_is_malformed(packages->pool, dependency))
        find_plain(packages, view, dependency, &found);
    list = to_sorted_list(&found);
    g_hash_table_insert(packages->providers[view], GINT_TO_POINTER(dependency), list);
    return list;
}

Id packages_find_named(Packages *packages, Id name)
{
    const Id *provider = packages_find_providers(packages, VIEW_OBS, name);
    while (*provider && packages_at(packages, *provider)->name != name)
        provider++;
    return *provider;
}
