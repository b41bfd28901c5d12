#include "cells/cells.h"

#include <string.h>

#include "cells/evaluate.h"
#include "cells/installed.h"

/* Only installed() needs a build root, and so the siblings and the repositories. */
static GPtrArray *groups_that_ask(const CellSet *set)
{
    GPtrArray *groups = g_ptr_array_new();
    for (guint i = 0; i < set->asked->len; i++) {
        const Cell *cell = set->asked->pdata[i];
        if (cell->group->pool && answers_are_open(cell) &&
            !g_ptr_array_find(groups, cell->group, NULL))
            g_ptr_array_add(groups, cell->group);
    }
    return groups;
}

CellSet *cells_evaluate(const GPtrArray *cells, const CellOptions *options, GError **error)
{
    g_autoptr(CellSet) set = cell_set_new(cells, options, error);
    if (!set)
        return NULL;
    g_autoptr(GPtrArray) groups = groups_that_ask(set);
    for (guint i = 0; i < groups->len; i++)
        if (!cell_set_add_siblings(set, groups->pdata[i], error))
            return NULL;
    if (!cell_set_evaluate_new(set, error))
        return NULL;
    for (guint i = 0; i < groups->len; i++) {
        CellGroup *group = groups->pdata[i];
        if (!answers_decide(set, group, error))
            return NULL;
        package_pool_close(group->pool);
    }
    return g_steal_pointer(&set);
}
