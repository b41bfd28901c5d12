/* Which packages hold a path. One pass over the file lists serves every path that the pool has
 * heard of, since a pass for each would take seconds. For that it must have read all packages. */
#include "resolve/pool/packages.h"

#include <solv/dataiterator.h>
#include <string.h>

#include "repo/load.h"

static void search_repo(Packages *packages, Repo *repo, GHashTable *base_names)
{
    Dataiterator each;
    dataiterator_init(&each, packages->pool, repo, 0, SOLVABLE_FILELIST, NULL, 0);
    while (dataiterator_step(&each)) {
        if (each.key->type != REPOKEY_TYPE_DIRSTRARRAY ||
            !g_hash_table_contains(base_names, each.kv.str))
            continue;
        const char *text = repodata_dir2str(each.data, each.kv.id, each.kv.str);
        Id path = pool_str2id(packages->pool, text, 0);
        if (path && path >= packages->searched_names)
            id_lists_add(packages->owners, path, &each.solvid, sizeof(Id));
    }
    dataiterator_free(&each);
}

static void search_file_lists(Packages *packages)
{
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (guint i = 0; i < packages->repos_with_files; i++)
        if (repository_has_file_lists(packages->repositories->pdata[i]))
            g_ptr_array_add(listed, packages->repos->pdata[i]);
    if (!listed->len)
        return;
    packages_read_all(packages);
    const Pool *pool = packages->pool;
    g_autoptr(GHashTable) base_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Id name = packages->searched_names; name < pool->ss.nstrings; name++) {
        if (name_is_path(pool, name))
            g_hash_table_add(base_names, g_strdup(strrchr(pool_id2str(pool, name), '/') + 1));
    }
    for (guint i = 0; i < listed->len; i++)
        search_repo(packages, listed->pdata[i], base_names);
    packages->searched_names = pool->ss.nstrings;
}

void packages_find_owners(Packages *packages, Id path, Queue *owners)
{
    packages_find_published(packages, TABLE_HOLDS, path, owners);
    if (path >= packages->searched_names)
        search_file_lists(packages);
    const GArray *listed = id_table_get(packages->owners, path);
    if (listed)
        queue_insertn(owners, owners->count, (int)listed->len, (const Id *)listed->data);
}

gboolean packages_load_files(Packages *packages, GError **error)
{
    while (packages->repos_with_files < packages->repositories->len) {
        guint next = packages->repos_with_files;
        if (!repository_load_files(packages->repositories->pdata[next],
                                   packages->repos->pdata[next], error))
            return FALSE;
        packages->repos_with_files++;
        g_hash_table_remove_all(packages->owners);
        packages->searched_names = 0;
        packages->generation++;
    }
    return TRUE;
}
