#include "gate/gate.h"

#include "util/paths.h"
#include "util/text.h"

/* check-repos tells these more exactly. */
static const char *const left_to_check[] = {"parse-error",
                                            "not-built-there",
                                            "unknown-package",
                                            "unmet-version",
                                            "missing-suffix",
                                            "dependency-spelling",
                                            NULL};

static GPtrArray *choose_rules(void)
{
    GPtrArray *rules = g_ptr_array_new();
    for (guint i = 0; i < lint_rules()->len; i++) {
        Rule *rule = lint_rules()->pdata[i];
        if (!g_strv_contains(left_to_check, rule->name))
            g_ptr_array_add(rules, rule);
    }
    return rules;
}

/* A sibling that will fail stops the cells that need it, so those siblings are linted too. */
static GPtrArray *cells_to_lint(const CellSet *set)
{
    GPtrArray *cells = g_ptr_array_new();
    for (guint i = 0; i < set->cells->len; i++) {
        Cell *cell = set->cells->pdata[i];
        if (cell->is_asked || (cell->findings && cell->status == CELL_OK))
            g_ptr_array_add(cells, cell);
    }
    return cells;
}

static gboolean has_rule(const Cell *cell, const char *rule)
{
    for (guint i = 0; i < cell->findings->len; i++) {
        const Finding *finding = cell->findings->pdata[i];
        if (finding->severity != SEVERITY_FATAL && g_str_equal(finding->rule, rule))
            return TRUE;
    }
    return FALSE;
}

static void fail_cell(Cell *cell, const Finding *finding)
{
    gboolean rpm_has_told =
        cell->status == CELL_BROKEN && g_str_equal(finding->rule, "unnumbered-source");
    if (cell->status == CELL_EXCLUDED || has_rule(cell, finding->rule) || rpm_has_told)
        return;
    Position shown = finding->position;
    shown.file = path_below(shown.file, ".");
    g_autofree char *place = position_to_text(&shown);
    Finding *copy = finding_new(SEVERITY_FATAL, finding->rule, &finding->position, "%s: %s [%s]",
                                place, finding->message, finding->rule);
    copy->is_known = finding->is_known;
    copy->details = json_pack("{so}", "message", json_from_text(finding->message));
    g_ptr_array_add(cell->findings, copy);
    cell->status = MAX(cell->status, CELL_WILL_FAIL);
}

/* A finding with no cells is one of every cell of its package. */
static GPtrArray *cells_of(const Finding *finding, const CellSet *set, const GPtrArray *linted)
{
    GPtrArray *cells = g_ptr_array_new();
    const GPtrArray *from = finding->cells->len ? finding->cells : linted;
    for (guint i = 0; i < from->len; i++) {
        const Cell *cell = from->pdata[i];
        if (finding->cells->len || g_str_equal(cell->variant->package->name, finding->package))
            g_ptr_array_add(cells, cell_set_find(set, cell));
    }
    return cells;
}

/* Moves the certain failures into their cells, and drops what concerns siblings alone. */
static void sort_findings(const Gate *gate, const GPtrArray *linted)
{
    GPtrArray *findings = gate->lint->findings->all;
    for (guint i = 0; i < findings->len;) {
        const Finding *finding = findings->pdata[i];
        g_autoptr(GPtrArray) cells = cells_of(finding, gate->check->set, linted);
        gboolean fails = finding->severity == SEVERITY_FATAL && !finding->waiver_reason;
        gboolean is_asked = !cells->len;
        for (guint j = 0; j < cells->len; j++) {
            is_asked |= ((Cell *)cells->pdata[j])->is_asked;
            if (fails)
                fail_cell(cells->pdata[j], finding);
        }
        if (is_asked && !(fails && cells->len))
            i++;
        else
            g_ptr_array_remove_index(findings, i);
    }
}

Gate *gate_run(const GPtrArray *cells, const GateOptions *options, GError **error)
{
    CellOptions cell_options = options->cells;
    cell_options.want_text = TRUE;
    g_autoptr(Gate) gate = g_new0(Gate, 1);
    gate->check = check_cells(cells, &cell_options, options->install_environment, error);
    guint failing = 0;
    if (!gate->check ||
        (options->revision &&
         !revision_discount_problems(options->revision, gate->check, &cell_options, options->build,
                                     options->install, &failing, error)))
        return NULL;

    g_autoptr(GPtrArray) rules = choose_rules();
    g_autoptr(GPtrArray) linted = cells_to_lint(gate->check->set);
    LintOptions lint = options->lint;
    lint.rules = rules;
    lint.evaluated = gate->check->set;
    cell_options.environment = NULL;
    gate->lint = lint_cells(linted, &cell_options, &lint, error);
    lint.evaluated = NULL;
    if (!gate->lint ||
        (options->revision &&
         !revision_discount_findings(options->revision, gate->lint, &cell_options, &lint, error)))
        return NULL;
    sort_findings(gate, linted);
    check_report_follow_failures(gate->check);
    g_ptr_array_extend_and_steal(gate->check->notes, g_steal_pointer(&gate->lint->notes));
    gate->lint->notes = strings_new();
    return g_steal_pointer(&gate);
}

void gate_free(Gate *gate)
{
    g_clear_pointer(&gate->lint, lint_result_free);
    g_clear_pointer(&gate->check, check_report_free);
    g_free(gate);
}

gboolean gate_has_errors(const Gate *gate)
{
    return check_report_count_failed(gate->check, CELL_UNKNOWN) ||
           finding_list_count(gate->lint->findings->all, SEVERITY_ERROR);
}
