/* Can the packages of a cell be installed, once all are built? */
#include "check/steps.h"
#include "util/graph.h"

/* Notes in `used` the siblings whose packages would be installed. */
static void take_installation(const GroupCheck *check, const PackagePool *pool, Cell *cell,
                              Resolution *installation, GPtrArray *used)
{
    check_take_resolution(check, pool, cell, installation, TRUE);
    for (guint i = 0; i < installation->root->len; i++) {
        Cell *owner = g_array_index(installation->root, RootEntry, i).binary->owner;
        if (owner && owner != cell)
            g_ptr_array_add(used, owner);
    }
    graph_drop_repeats(used);
}

/* Subpackages may exclude each other, so only each one alone has to succeed. */
static gboolean install_binaries(const GroupCheck *check, Cell *cell, const PackagePool *pool,
                                 const GPtrArray *binaries, GPtrArray *used, GError **error)
{
    g_autoptr(Resolution) together = resolver_install(pool->resolver, binaries, error);
    if (!together)
        return FALSE;
    if (together->ok || binaries->len == 1) {
        take_installation(check, pool, cell, together, used);
        return TRUE;
    }
    for (guint i = 0; i < binaries->len; i++) {
        g_autoptr(GPtrArray) one = g_ptr_array_new();
        g_ptr_array_add(one, binaries->pdata[i]);
        if (!install_binaries(check, cell, pool, one, used, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean install(const GroupCheck *check, Cell *cell, PackagePool *pool, GPtrArray *used,
                        GError **error)
{
    const Evaluation *evaluation = cell->evaluation;
    /* Where a sibling builds a package of the same name, this cell's own takes its place for now.
     */
    g_autoptr(GPtrArray) displaced = g_ptr_array_new();
    gboolean is_complete = TRUE;
    for (guint i = 0; i < evaluation->packages->len; i++) {
        const BinaryPackage *package = evaluation->packages->pdata[i];
        const Binary *binary = g_hash_table_lookup(pool->binaries, package->name);
        is_complete &= binary && binary->owner == cell;
        if (binary && binary->owner != cell)
            graph_add_edge(displaced, binary->owner);
    }
    if (!is_complete)
        package_pool_put(pool, evaluation, cell);

    g_autoptr(GPtrArray) binaries = g_ptr_array_new();
    for (guint i = 0; i < evaluation->packages->len; i++) {
        const BinaryPackage *package = evaluation->packages->pdata[i];
        g_ptr_array_add(binaries, g_hash_table_lookup(pool->binaries, package->name));
    }
    gboolean fine = !binaries->len || install_binaries(check, cell, pool, binaries, used, error);
    for (guint i = 0; i < displaced->len; i++)
        package_pool_put(pool, ((Cell *)displaced->pdata[i])->evaluation, displaced->pdata[i]);
    return fine;
}

gboolean check_judge_installs(const GroupCheck *check, const GPtrArray *cells, PackagePool *pool,
                              GError **error)
{
    g_autoptr(GPtrArray) siblings = g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++) {
        Cell *cell = cells->pdata[i];
        GPtrArray *used = cell->runs_with = g_ptr_array_new();
        if ((cell->status == CELL_OK || cell->status == CELL_UNKNOWN) && cell_is_built(cell) &&
            !install(check, cell, pool, used, error))
            return FALSE;
        g_ptr_array_extend(siblings, used, NULL, NULL);
        cell_list_suspects(cell, siblings);
    }
    if (!check_judge_builds(check, siblings, error))
        return FALSE;
    for (guint i = 0; i < cells->len; i++) {
        cell_follow_siblings(cells->pdata[i], TRUE);
        cell_settle_causes(cells->pdata[i]);
    }
    return TRUE;
}
