#include "lint/lint.h"

#include "lint/waiver.h"
#include "util/text.h"

static GPtrArray *choose_rules(const LintOptions *options)
{
    GPtrArray *chosen = g_ptr_array_new();
    for (const Rule *rule = lint_rules; rule->name; rule++)
        if (!options->rules || g_ptr_array_find((GPtrArray *)options->rules, rule, NULL))
            g_ptr_array_add(chosen, (gpointer)rule);
    return chosen;
}

static void run_rule(LintSubject *subject, const Rule *rule)
{
    subject->rule = rule;
    if (rule->check_spec)
        rule->check_spec(subject);
    for (guint i = 0; rule->check_cell && i < subject->cells->len; i++) {
        const LintCell *cell = subject->cells->pdata[i];
        if (cell->evaluation->status == EVALUATION_OK)
            rule->check_cell(subject, cell);
    }
}

/* A GPtrArray of LintCell for each variant, in order. An excluded cell is not built, so nothing is
 * wrong in it; a variant that has no other keeps them, for the rules that read its text. */
static GPtrArray *group_by_variant(const GPtrArray *cells)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_variant = g_hash_table_new(NULL, NULL);
    for (int excluded = FALSE; excluded <= TRUE; excluded++) {
        for (guint i = 0; i < cells->len; i++) {
            LintCell *cell = cells->pdata[i];
            GPtrArray *group = g_hash_table_lookup(by_variant, cell->cell.variant);
            if (!excluded && cell->evaluation->status == EVALUATION_EXCLUDED)
                continue;
            if (excluded && group)
                continue;
            if (!group) {
                group = g_ptr_array_new();
                g_ptr_array_add(groups, group);
                g_hash_table_insert(by_variant, (gpointer)cell->cell.variant, group);
            }
            g_ptr_array_add(group, cell);
        }
    }
    return groups;
}

static gboolean is_seen_in_full(const Package *package, const GPtrArray *linted)
{
    g_autoptr(GHashTable) variants = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < linted->len; i++) {
        const LintCell *cell = linted->pdata[i];
        if (cell->cell.variant->package != package)
            continue;
        if (cell->evaluation->status == EVALUATION_BROKEN)
            return FALSE;
        g_hash_table_add(variants, (gpointer)cell->cell.variant);
    }
    return g_hash_table_size(variants) == package->variants->len;
}

static void report_unused_waivers(Waivers *waivers, const GPtrArray *groups,
                                  const GPtrArray *linted, const GPtrArray *chosen,
                                  const LintOptions *options)
{
    const Rule *rule = rule_find(RULE_UNUSED_WAIVER, NULL);
    if (!options->is_whole_matrix || !g_ptr_array_find((GPtrArray *)chosen, rule, NULL))
        return;
    g_autoptr(GPtrArray) sure = strings_new();
    g_autoptr(GPtrArray) unsure = strings_new();
    for (guint i = 0; i < groups->len; i++) {
        const LintCell *first = ((GPtrArray *)groups->pdata[i])->pdata[0];
        const Package *package = first->cell.variant->package;
        strings_add_once(is_seen_in_full(package, linted) ? sure : unsure, package->name);
    }
    waivers_report_unused(waivers, &(Coverage){chosen, sure, unsure, options->is_whole_workspace});
    waivers_apply(waivers);
}

Findings *lint_run(const Workspace *workspace, Suppliers *suppliers, const GPtrArray *defines,
                   const LintOptions *options)
{
    Findings *findings = findings_new();
    g_autoptr(Waivers) waivers = waivers_new(workspace, findings);
    g_autoptr(GPtrArray) chosen = choose_rules(options);
    const GPtrArray *linted = suppliers_get_linted(suppliers);
    g_autoptr(GPtrArray) groups = group_by_variant(linted);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++) {
        g_autoptr(LintSubject) subject =
            lint_subject_new(workspace, suppliers, groups->pdata[i], defines, findings);
        waivers_read(waivers, subject);
        for (guint j = 0; j < chosen->len; j++)
            run_rule(subject, chosen->pdata[j]);
        for (guint j = 0; j < subject->cells->len; j++)
            g_ptr_array_add(cells, &((LintCell *)subject->cells->pdata[j])->cell);
    }
    waivers_apply(waivers);
    report_unused_waivers(waivers, groups, linted, chosen, options);
    findings_finish(findings, cells);
    return findings;
}
