#include "order/plan.h"

static void choose_steps(BuildPlan *plan, const GPtrArray *asked, const GPtrArray *changed)
{
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < asked->len; i++)
        g_hash_table_add(named, (gpointer)((Cell *)asked->pdata[i])->variant);
    g_autoptr(GPtrArray) rebuilt =
        changed ? order_after(plan->all_cells, changed) : g_ptr_array_ref(plan->all_cells);
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < rebuilt->len; i++) {
        const Cell *cell = ((BuildStep *)rebuilt->pdata[i])->cell;
        if (cell->evaluation->status != EVALUATION_EXCLUDED &&
            g_hash_table_contains(named, cell->variant)) {
            g_ptr_array_add(plan->cells, rebuilt->pdata[i]);
            g_hash_table_add(present, (gpointer)cell->variant);
        }
    }
    for (guint i = 0; i < plan->all_variants->len; i++) {
        BuildStep *step = plan->all_variants->pdata[i];
        if (g_hash_table_contains(present, step->cell->variant))
            g_ptr_array_add(plan->variants, step);
    }
}

BuildPlan *build_plan_new(const GPtrArray *all, const GPtrArray *asked, const GPtrArray *changed,
                          const CellOptions *options, GError **error)
{
    CellSet *evaluated = cells_evaluate(all, options, error);
    if (!evaluated)
        return NULL;
    BuildPlan *plan = g_new(BuildPlan, 1);
    *plan =
        (BuildPlan){g_ptr_array_new(), g_ptr_array_new(), evaluated, order_cells(evaluated->asked)};
    plan->all_variants = order_variants(plan->all_cells);
    choose_steps(plan, asked, changed);
    return plan;
}

void build_plan_free(BuildPlan *plan)
{
    g_ptr_array_unref(plan->cells);
    g_ptr_array_unref(plan->variants);
    g_ptr_array_unref(plan->all_variants);
    g_ptr_array_unref(plan->all_cells);
    cell_set_free(plan->evaluated);
    g_free(plan);
}

gboolean build_plan_is_sound(const BuildPlan *plan)
{
    for (guint i = 0; i < plan->all_cells->len; i++)
        if (((BuildStep *)plan->all_cells->pdata[i])->cell->evaluation->status == EVALUATION_BROKEN)
            return FALSE;
    for (guint i = 0; i < plan->variants->len; i++)
        if (((BuildStep *)plan->variants->pdata[i])->cycle)
            return FALSE;
    return TRUE;
}
