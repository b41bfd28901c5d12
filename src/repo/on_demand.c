#include "repo/on_demand.h"

#include <glib.h>

static char *identify(const Solvable *package)
{
    return g_strdup_printf("%d %d %d", package->name, package->evr, package->arch);
}

static gboolean is_offer(Solvable *package, Id id_key)
{
    return !g_strcmp0(solvable_lookup_str(package, id_key), "dod");
}

void on_demand_keep_offered(Repo *repo)
{
    Id url_key = pool_str2id(repo->pool, "buildservice:dodurl", 0);
    Id id_key = pool_str2id(repo->pool, "buildservice:id", 0);
    if (!url_key || !id_key || !repo_lookup_str(repo, SOLVID_META, url_key))
        return;
    g_autoptr(GHashTable) offers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) downloaded = g_array_new(FALSE, FALSE, sizeof(Id));
    Id id = 0;
    Solvable *package = NULL;
    FOR_REPO_SOLVABLES(repo, id, package)
    {
        if (is_offer(package, id_key))
            g_hash_table_insert(offers, identify(package), GINT_TO_POINTER(id));
        else
            g_array_append_val(downloaded, id);
    }
    /* OBS goes by the header of the RPM once it has that. */
    for (guint i = 0; i < downloaded->len; i++) {
        Id copy = g_array_index(downloaded, Id, i);
        g_autofree char *identity = identify(pool_id2solvable(repo->pool, copy));
        Id offer = GPOINTER_TO_INT(g_hash_table_lookup(offers, identity));
        g_hash_table_remove(offers, identity);
        repo_free_solvable(repo, offer ? offer : copy, 0);
    }
}
