#include "lint/lint.h"

#include "lint/cache.h"
#include "lint/waiver.h"
#include "util/shortage.h"
#include "util/text.h"
#include "workspace/select.h"

static GPtrArray *choose_rules(const LintOptions *options)
{
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < lint_rules()->len; i++)
        if (!options->rules ||
            g_ptr_array_find((GPtrArray *)options->rules, lint_rules()->pdata[i], NULL))
            g_ptr_array_add(chosen, lint_rules()->pdata[i]);
    return chosen;
}

static void run_rule(LintSubject *subject, const Rule *rule)
{
    subject->rule = rule;
    if (rule->check_spec)
        rule->check_spec(subject);
    for (guint i = 0; rule->check_cell && i < subject->cells->len; i++) {
        const Cell *cell = subject->cells->pdata[i];
        if (cell->evaluation->status == EVALUATION_OK)
            rule->check_cell(subject, cell);
    }
}

/* A GPtrArray of Cell for each variant, in order. An excluded cell is not built, so nothing is
 * wrong in it; a variant that has no other keeps them, for the rules that read its text. */
static GPtrArray *group_by_variant(const GPtrArray *cells)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_variant = g_hash_table_new(NULL, NULL);
    for (int excluded = FALSE; excluded <= TRUE; excluded++) {
        for (guint i = 0; i < cells->len; i++) {
            Cell *cell = cells->pdata[i];
            GPtrArray *group = g_hash_table_lookup(by_variant, cell->variant);
            if (!excluded && cell->evaluation->status == EVALUATION_EXCLUDED)
                continue;
            if (excluded && group)
                continue;
            if (!group) {
                group = g_ptr_array_new();
                g_ptr_array_add(groups, group);
                g_hash_table_insert(by_variant, (gpointer)cell->variant, group);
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
        const Cell *cell = linted->pdata[i];
        if (cell->variant->package != package)
            continue;
        if (cell->evaluation->status == EVALUATION_BROKEN)
            return FALSE;
        g_hash_table_add(variants, (gpointer)cell->variant);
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
        const Cell *first = ((GPtrArray *)groups->pdata[i])->pdata[0];
        const Package *package = first->variant->package;
        strings_add_once(is_seen_in_full(package, linted) ? sure : unsure, package->name);
    }
    waivers_report_unused(waivers, &(Coverage){chosen, sure, unsure, options->is_whole_workspace});
    waivers_apply(waivers);
}

static void run_rules(const LintRun *run, const GPtrArray *subjects, const GPtrArray *rules)
{
    g_auto(LintCache) cache = lint_cache_open(run, rules);
    if (lint_cache_restore(&cache) || !shortage_check(shortage_probe(NULL), run->failure))
        return;
    for (guint i = 0; i < subjects->len; i++) {
        for (guint j = 0; j < rules->len; j++)
            run_rule(subjects->pdata[i], rules->pdata[j]);
        lint_subject_drop_scripts(subjects->pdata[i]);
    }
    for (guint i = 0; i < rules->len; i++) {
        const Rule *rule = rules->pdata[i];
        if (rule->finish)
            rule->finish(run);
    }
    if (!*run->failure && !run->mishaps->len)
        lint_cache_save(&cache);
    for (guint i = 0; i < run->mishaps->len; i++)
        strings_add_once(run->notes, run->mishaps->pdata[i]);
}

/* The suppliers must want no more cells. Adds those that it has linted to `cells`. */
static void lint_evaluated(const LintRun *run, GPtrArray *cells)
{
    g_autoptr(GPtrArray) chosen = choose_rules(run->options);
    const GPtrArray *linted = suppliers_get_linted(run->suppliers);
    g_autoptr(GPtrArray) groups = group_by_variant(linted);
    g_autoptr(GPtrArray) subjects =
        g_ptr_array_new_with_free_func((GDestroyNotify)lint_subject_free);
    for (guint i = 0; i < groups->len; i++) {
        g_ptr_array_add(subjects, lint_subject_new(run, groups->pdata[i]));
        g_ptr_array_extend(cells, groups->pdata[i], NULL, NULL);
    }
    run_rules(run, subjects, chosen);

    g_autoptr(Waivers) waivers = waivers_new(run->cell_options->workspace, run->findings);
    for (guint i = 0; i < subjects->len; i++)
        waivers_read(waivers, subjects->pdata[i]);
    waivers_apply(waivers);
    report_unused_waivers(waivers, groups, linted, chosen, run->options);
    g_ptr_array_sort(run->findings->all, finding_compare_places);
}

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

/* Fills in the cells that `set` has, and takes them out of `wanted`. */
static void take_evaluated(GPtrArray *wanted, const CellSet *set)
{
    for (guint i = wanted->len; set && i--;) {
        Cell *cell = wanted->pdata[i];
        const Cell *known = cell_set_find(set, cell);
        if (!known || !known->evaluation)
            continue;
        cell->spec = known->spec;
        cell->evaluation = known->evaluation;
        g_ptr_array_remove_index(wanted, i);
    }
}

static gboolean evaluate_wanted(LintResult *report, const GPtrArray *wanted,
                                const CellOptions *cell_options, GError **error)
{
    CellOptions options = *cell_options;
    options.want_text = TRUE;
    CellSet *evaluated = cells_evaluate(wanted, &options, error);
    if (!evaluated)
        return FALSE;
    g_ptr_array_add(report->evaluated, evaluated);
    for (guint i = 0; i < wanted->len; i++) {
        const Cell *result = evaluated->asked->pdata[i];
        Cell *cell = wanted->pdata[i];
        cell->spec = result->spec;
        cell->evaluation = result->evaluation;
    }
    return TRUE;
}

LintResult *lint_cells(const GPtrArray *cells, const CellOptions *cell_options,
                       const LintOptions *options, GError **error)
{
    g_autoptr(GPtrArray) variants = list_readable_variants(cell_options->workspace);
    g_autoptr(LintResult) report = g_new0(LintResult, 1);
    report->evaluated = g_ptr_array_new_with_free_func((GDestroyNotify)cell_set_free);
    report->cells = g_ptr_array_new();
    report->findings = findings_new();
    report->notes = strings_new();
    report->suppliers = suppliers_new(cell_options->workspace, cells, variants);
    for (;;) {
        g_autoptr(GPtrArray) wanted = suppliers_wanted(report->suppliers);
        if (!wanted->len)
            break;
        take_evaluated(wanted, options->evaluated);
        if (wanted->len && !evaluate_wanted(report, wanted, cell_options, error))
            return NULL;
    }
    g_autoptr(GPtrArray) partly_tried = g_ptr_array_new();
    g_autoptr(GPtrArray) without_sources = g_ptr_array_new();
    g_autoptr(GPtrArray) mishaps = strings_new();
    GError *failure = NULL;
    lint_evaluated(&(LintRun){options, cell_options, report->suppliers, report->findings,
                              report->notes, partly_tried, without_sources, mishaps, &failure},
                   report->cells);
    if (failure) {
        g_propagate_error(error, failure);
        return NULL;
    }
    return g_steal_pointer(&report);
}

void lint_result_free(LintResult *report)
{
    findings_free(report->findings);
    g_ptr_array_unref(report->notes);
    g_ptr_array_unref(report->cells);
    suppliers_free(report->suppliers);
    g_ptr_array_unref(report->evaluated);
    g_free(report);
}
