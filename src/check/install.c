/* Can the packages of a cell be installed, once all are built? */
#include "check/steps.h"
#include "util/graph.h"

/* Notes in `used` the siblings whose packages would be installed. */
static void take_installation(const Checking *checking, Unit *unit, const Resolution *installation,
                              GPtrArray *used)
{
    checking_take_resolution(checking, unit, installation, TRUE);
    for (guint i = 0; i < installation->root->len; i++) {
        Unit *owner = g_array_index(installation->root, RootEntry, i).binary->owner;
        if (owner && owner != unit)
            graph_add_edge(used, owner);
    }
}

/* Subpackages may exclude each other, so only each one alone has to succeed. */
static gboolean install_binaries(const Checking *checking, Unit *unit, const Depot *depot,
                                 const GPtrArray *binaries, GPtrArray *used, GError **error)
{
    g_autoptr(Resolution) together = resolver_install(depot->resolver, binaries, error);
    if (!together)
        return FALSE;
    if (together->ok || binaries->len == 1) {
        take_installation(checking, unit, together, used);
        return TRUE;
    }
    for (guint i = 0; i < binaries->len; i++) {
        g_autoptr(GPtrArray) one = g_ptr_array_new();
        g_ptr_array_add(one, binaries->pdata[i]);
        if (!install_binaries(checking, unit, depot, one, used, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean install(const Checking *checking, Unit *unit, Depot *depot, GPtrArray *used,
                        GError **error)
{
    const Evaluation *evaluation = unit->evaluated.evaluation;
    /* Where a sibling builds a package of the same name, this cell's own takes its place for now.
     */
    g_autoptr(GPtrArray) displaced = g_ptr_array_new();
    gboolean is_complete = TRUE;
    for (guint i = 0; i < evaluation->packages->len; i++) {
        const BinaryPackage *package = evaluation->packages->pdata[i];
        const Binary *binary = g_hash_table_lookup(depot->binaries, package->name);
        is_complete &= binary && binary->owner == unit;
        if (binary && binary->owner != unit)
            graph_add_edge(displaced, binary->owner);
    }
    if (!is_complete)
        depot_put(depot, evaluation, unit);

    g_autoptr(GPtrArray) binaries = g_ptr_array_new();
    for (guint i = 0; i < evaluation->packages->len; i++) {
        const BinaryPackage *package = evaluation->packages->pdata[i];
        g_ptr_array_add(binaries, g_hash_table_lookup(depot->binaries, package->name));
    }
    gboolean fine =
        !binaries->len || install_binaries(checking, unit, depot, binaries, used, error);
    for (guint i = 0; i < displaced->len; i++)
        depot_put(depot, ((Unit *)displaced->pdata[i])->evaluated.evaluation, displaced->pdata[i]);
    return fine;
}

gboolean checking_judge_installs(const Checking *checking, const GPtrArray *units, Depot *depot,
                                 GError **error)
{
    g_autoptr(GPtrArray) uses = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) siblings = g_ptr_array_new();
    for (guint i = 0; i < units->len; i++) {
        Unit *unit = units->pdata[i];
        GPtrArray *used = g_ptr_array_new();
        g_ptr_array_add(uses, used);
        if (unit->checked.status == CELL_OK && !install(checking, unit, depot, used, error))
            return FALSE;
        g_ptr_array_extend(siblings, used, NULL, NULL);
        for (guint j = 0; j < unit->blames->len; j++)
            g_ptr_array_add(siblings, ((Blame *)unit->blames->pdata[j])->sibling);
    }
    if (!checking_judge_builds(checking, siblings, error))
        return FALSE;
    for (guint i = 0; i < units->len; i++) {
        const GPtrArray *used = uses->pdata[i];
        for (guint j = 0; j < used->len; j++) {
            const Unit *sibling = used->pdata[j];
            if (unit_cannot_be_built(sibling))
                unit_report_stopped(units->pdata[i], TRUE, sibling->evaluated.evaluation->name,
                                    sibling);
        }
        unit_settle_blames(units->pdata[i]);
    }
    return TRUE;
}
