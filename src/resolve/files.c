/* Questions about the files of published packages. */
#include <solv/dataiterator.h>

#include "resolve/resolver.h"
#include "resolve/resolver_parts.h"
#include "util/text.h"

gboolean resolver_load_files(Resolver *resolver, GError **error)
{
    return packages_load_files(resolver->packages, error);
}

static gboolean step_to_file(Dataiterator *each)
{
    while (dataiterator_step(each))
        if (each->key->type == REPOKEY_TYPE_DIRSTRARRAY)
            return TRUE;
    return FALSE;
}

static char *path_at(const Dataiterator *each)
{
    return g_strdup(repodata_dir2str(each->data, each->kv.id, each->kv.str));
}

GPtrArray *resolver_get_files(Resolver *resolver, const Binary *binary)
{
    GPtrArray *paths = strings_new();
    Dataiterator each;
    dataiterator_init(&each, resolver->packages->pool, NULL, binary->id, SOLVABLE_FILELIST, NULL,
                      0);
    while (step_to_file(&each))
        g_ptr_array_add(paths, path_at(&each));
    dataiterator_free(&each);
    return paths;
}

GHashTable *resolver_find_files(Resolver *resolver, GHashTable *base_names)
{
    Packages *packages = resolver->packages;
    packages_read_all(packages);
    GHashTable *found =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    Dataiterator each;
    dataiterator_init(&each, packages->pool, NULL, 0, SOLVABLE_FILELIST, NULL, 0);
    while (step_to_file(&each)) {
        if (!g_hash_table_contains(base_names, each.kv.str) ||
            !packages_is_visible(packages, resolver_build_view(resolver), each.solvid))
            continue;
        g_autofree char *path = path_at(&each);
        GPtrArray *holders = g_hash_table_lookup(found, path);
        if (!holders)
            g_hash_table_insert(found, g_steal_pointer(&path), holders = g_ptr_array_new());
        gpointer binary = (gpointer)packages_get_binary(packages, each.solvid);
        if (!holders->len || holders->pdata[holders->len - 1] != binary)
            g_ptr_array_add(holders, binary);
    }
    dataiterator_free(&each);
    return found;
}
