#include "nodes/collect.h"

#include <string.h>

#include "nodes/hostlist.h"
#include "nodes/inventory/take.h"
#include "util/error.h"
#include "util/file.h"

static char *name_this_node(void)
{
    const char *slurm = g_getenv("SLURMD_NODENAME");
    const char *host = g_get_host_name();
    return slurm && *slurm ? g_strdup(slurm) : g_strndup(host, strcspn(host, "."));
}

char *inventory_of_this_node(InventoryOptions *options, GError **error)
{
    const char *module_path = g_getenv("MODULEPATH");
    if (!options->host)
        options->host = name_this_node();
    if (!module_path || !*module_path)
        error_set(error, "MODULEPATH is not set; start a login shell, as in "
                         "\"bash -lc 'ohpcgen check-modules --inventory'\"");
    else if (!host_name_is_valid(options->host))
        error_set(error, "'%s' cannot stand in a host list; give another name with --host",
                  options->host);
    return *error ? NULL : inventory_take(module_path, g_getenv("LOADEDMODULES"), options, error);
}

static gboolean read_argument(Cluster *cluster, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return cluster_read(cluster, path, error);
    g_autoptr(GPtrArray) names = file_list_dir(path);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *file = g_build_filename(path, names->pdata[i], NULL);
        if (*(char *)names->pdata[i] != '.' && !cluster_read(cluster, file, error))
            return FALSE;
    }
    return TRUE;
}

gboolean cluster_expect(Cluster *cluster, char *const *host_lists, GError **error)
{
    for (; host_lists && *host_lists; host_lists++) {
        g_autoptr(GPtrArray) names = hostlist_expand(*host_lists, error);
        if (!names)
            return FALSE;
        for (guint i = 0; i < names->len; i++)
            cluster_get_node(cluster, names->pdata[i]);
    }
    return TRUE;
}

gboolean cluster_read_all(Cluster *cluster, char *const *paths, GError **error)
{
    for (char *const *path = paths; *path; path++)
        if (!read_argument(cluster, *path, error))
            return FALSE;
    return *paths || cluster_read(cluster, "-", error);
}
