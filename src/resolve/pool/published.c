/* Reading published packages as questions lead to them. */
#include "resolve/pool/packages.h"

static RepoTable *get_table(const Packages *packages, Id package)
{
    return packages->tables->pdata[packages_repo_index(packages, package)];
}

static void search_tables(const Packages *packages, TableKey key, const char *name, Queue *found)
{
    for (guint i = 0; i < packages->tables->len; i++)
        repo_table_find(packages->tables->pdata[i], key, name, found);
}

void packages_read(Packages *packages, Id package)
{
    if (packages_at(packages, package)->name)
        return;
    g_auto(Queue) namesakes = {0};
    search_tables(packages, TABLE_NAMED, repo_table_get_name(get_table(packages, package), package),
                  &namesakes);
    for (int i = 0; i < namesakes.count; i++)
        repo_table_read(get_table(packages, namesakes.elements[i]), namesakes.elements[i]);
    packages_decide_views(packages, &namesakes);
}

void packages_find_published(Packages *packages, TableKey key, Id name, Queue *found)
{
    int first = found->count;
    search_tables(packages, key, pool_id2str(packages->pool, name), found);
    for (int i = first; i < found->count; i++)
        packages_read(packages, found->elements[i]);
}

const GArray *packages_get_offers(Packages *packages, Id name)
{
    GArray *offers = id_table_get(packages->offers, name);
    if (offers)
        return offers;
    offers = g_array_new(FALSE, FALSE, sizeof(Offer));
    g_hash_table_insert(packages->offers, GINT_TO_POINTER(name), offers);
    g_auto(Queue) found = {0};
    g_auto(Queue) provides = {0};
    packages_find_published(packages, TABLE_PROVIDES, name, &found);
    for (int i = 0; i < found.count; i++) {
        Id package = found.elements[i];
        queue_empty(&provides);
        repo_table_find_provides(get_table(packages, package), package,
                                 pool_id2str(packages->pool, name), &provides);
        for (int j = 0; j < provides.count; j++)
            g_array_append_vals(offers, &(Offer){package, provides.elements[j]}, 1);
    }
    return offers;
}

const Id *packages_get_provides(Packages *packages, Id package)
{
    const Solvable *solvable = packages_at(packages, package);
    if (!solvable->provides && !packages_is_local(packages, package))
        repo_table_read_provides(get_table(packages, package), package);
    return capability_list(solvable, solvable->provides);
}

void packages_read_all(Packages *packages)
{
    for (Id package = SYSTEMSOLVABLE + 1; package < packages->pool->nsolvables; package++)
        packages_read(packages, package);
}

GPtrArray *packages_list_provided(const Packages *packages)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < packages->tables->len; i++)
        repo_table_list_provided(packages->tables->pdata[i], names);
    GHashTableIter each;
    gpointer name = NULL;
    for (g_hash_table_iter_init(&each, packages->local_offers);
         g_hash_table_iter_next(&each, &name, NULL);)
        g_ptr_array_add(names, (gpointer)pool_id2str(packages->pool, GPOINTER_TO_INT(name)));
    return names;
}
