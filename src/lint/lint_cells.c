#include "lint/lint_cells.h"

/* A mistake in a description that was not asked for must not stop the others from being linted. */
static GPtrArray *list_readable_variants(Workspace *workspace)
{
    GPtrArray *variants = g_ptr_array_new();
    g_autoptr(GPtrArray) names = workspace_package_names(workspace);
    for (guint i = 0; i < names->len; i++) {
        const Variant *first = workspace_find_variant(workspace, names->pdata[i], NULL);
        if (first)
            g_ptr_array_extend(variants, first->package->variants, NULL, NULL);
        else
            g_message("'%s' has mistakes, so what it supplies is not known",
                      (char *)names->pdata[i]);
    }
    return variants;
}

static gboolean evaluate_wanted(LintResult *report, const GPtrArray *wanted,
                                const DriverOptions *driver, GError **error)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (guint i = 0; i < wanted->len; i++)
        g_ptr_array_add(cells, &((LintCell *)wanted->pdata[i])->cell);
    DriverOptions options = *driver;
    options.want_text = TRUE;
    EvaluatedCells *evaluated = cells_evaluate(cells, &options, error);
    if (!evaluated)
        return FALSE;
    g_ptr_array_add(report->evaluated, evaluated);
    for (guint i = 0; i < wanted->len; i++) {
        const EvaluatedCell *result = evaluated->cells->pdata[i];
        LintCell *cell = wanted->pdata[i];
        cell->spec = result->spec;
        cell->evaluation = result->evaluation;
    }
    return TRUE;
}

LintResult *lint_cells(const GPtrArray *cells, const DriverOptions *driver,
                       const LintOptions *options, GError **error)
{
    g_autoptr(GPtrArray) variants = list_readable_variants(driver->workspace);
    g_autoptr(LintResult) report = g_new0(LintResult, 1);
    report->evaluated = g_ptr_array_new_with_free_func((GDestroyNotify)evaluated_cells_free);
    report->suppliers = suppliers_new(driver->workspace, cells, variants);
    for (;;) {
        g_autoptr(GPtrArray) wanted = suppliers_wanted(report->suppliers);
        if (!wanted->len)
            break;
        if (!evaluate_wanted(report, wanted, driver, error))
            return NULL;
    }
    report->findings = lint_run(driver->workspace, report->suppliers, driver->defines, options);
    return g_steal_pointer(&report);
}

void lint_result_free(LintResult *report)
{
    g_clear_pointer(&report->findings, findings_free);
    suppliers_free(report->suppliers);
    g_ptr_array_unref(report->evaluated);
    g_free(report);
}
