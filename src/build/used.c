#include "build/used.h"

#include "build/host_root.h"
#include "build/results.h"
#include "cells/evaluate.h"
#include "cells/installed.h"

/* What was built here before is ours to keep up to date, though it is installed by now. */
static gboolean can_be_had(const Cell *provider, const char *dependency, gpointer data)
{
    const BuildOptions *options = data;
    g_autofree char *folder = cell_results_folder(provider, options->output);
    g_autoptr(BuildRecord) earlier = results_read(folder);
    if (earlier && earlier->is_clean == options->clean)
        return FALSE;
    const PackagePool *pool = provider->group->pool;
    return (pool && package_pool_provides(pool, dependency)) ||
           (!options->clean && host_meets(dependency));
}

/* Leaves the pool open, with only the repositories in it. */
static gboolean decide_probes(const CellSet *set, CellGroup *group, GError **error)
{
    if (!answers_decide(set, group, error))
        return FALSE;
    for (guint i = 0; i < group->cells->len; i++) {
        const Cell *cell = group->cells->pdata[i];
        if (cell_is_built(cell))
            package_pool_remove(group->pool, cell->evaluation, cell);
    }
    return TRUE;
}

GPtrArray *cells_with_used(CellSet *set, const BuildOptions *options, GError **error)
{
    for (guint i = 0; i < set->groups->len; i++)
        if (!cell_set_add_siblings(set, set->groups->pdata[i], error))
            return NULL;
    if (!cell_set_evaluate_new(set, error))
        return NULL;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < set->groups->len; i++) {
        CellGroup *group = set->groups->pdata[i];
        if (group->pool && !decide_probes(set, group, error))
            return NULL;
        for (guint j = 0; j < group->cells->len; j++)
            if (cell_is_built(group->cells->pdata[j]))
                g_ptr_array_add(all, group->cells->pdata[j]);
    }
    GPtrArray *cells = order_with_used(all, set->asked, can_be_had, (gpointer)options);
    for (guint i = 0; i < set->groups->len; i++)
        if (((CellGroup *)set->groups->pdata[i])->pool)
            package_pool_close(((CellGroup *)set->groups->pdata[i])->pool);
    return cells;
}
