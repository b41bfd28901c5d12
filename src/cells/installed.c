#include "cells/installed.h"

#include "cells/evaluate.h"
#include "rpmtext/dependency.h"

/* TRUE when the version has changed. */
static gboolean update_answer(ProbeAnswer *answer, const Resolution *root)
{
    const Binary *provider =
        root->ok ? resolution_find_provider(root, answer->probe->package) : NULL;
    g_autofree char *earlier = answer->version;
    g_free(answer->repository);
    answer->decided = root->ok;
    answer->version = provider ? evr_version(provider->evr) : NULL;
    answer->repository = provider ? g_strdup(provider->repository) : NULL;
    return g_strcmp0(earlier, answer->version) != 0;
}

/* The cells whose answers have changed. */
static GPtrArray *ask_build_roots(const CellGroup *group, GError **error)
{
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (guint i = 0; i < group->cells->len; i++) {
        Cell *cell = group->cells->pdata[i];
        if (!cell_is_built(cell) || !answers_are_open(cell))
            continue;
        g_autoptr(Resolution) root = package_pool_build_root(group->pool, cell->evaluation, error);
        if (!root)
            return NULL;
        cell->is_unsettled = FALSE;
        for (guint j = 0; j < cell->answers->len; j++) {
            ProbeAnswer *answer = cell->answers->pdata[j];
            cell->is_unsettled |= !answer->is_defined && update_answer(answer, root);
        }
        if (cell->is_unsettled)
            g_ptr_array_add(changed, cell);
    }
    return g_steal_pointer(&changed);
}

static gboolean evaluate_again(const CellSet *set, const GPtrArray *cells, GError **error)
{
    g_autoptr(GPtrArray) evaluations = cell_set_evaluate(set, cells, NULL, error);
    for (guint i = 0; evaluations && i < cells->len; i++) {
        Cell *cell = cells->pdata[i];
        package_pool_remove(cell->group->pool, cell->evaluation, cell);
        evaluation_unref(cell->evaluation);
        cell->evaluation = evaluation_ref(evaluations->pdata[i]);
        package_pool_put(cell->group->pool, cell->evaluation, cell);
    }
    return evaluations != NULL;
}

/* A cell's new Requires can change the roots of those that use it, so each round settles one more
 * step of the dependency order. Only a cycle can need more rounds than there are cells that ask. */
gboolean answers_decide(const CellSet *set, CellGroup *group, GError **error)
{
    package_pool_open(group->pool);
    guint rounds = 1;
    for (guint i = 0; i < group->cells->len; i++) {
        Cell *cell = group->cells->pdata[i];
        if (cell_is_built(cell)) {
            package_pool_put(group->pool, cell->evaluation, cell);
            rounds += answers_are_open(cell);
        }
    }
    while (rounds--) {
        g_autoptr(GPtrArray) changed = ask_build_roots(group, error);
        if (!changed || !changed->len)
            return changed != NULL;
        if (!evaluate_again(set, changed, error))
            return FALSE;
    }
    return TRUE;
}
