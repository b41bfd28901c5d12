#include "report/check.h"

#include "report/cells.h"
#include "report/check_failures.h"
#include "report/finding.h"
#include "report/formats/junit.h"
#include "report/formats/markdown.h"
#include "report/output.h"

char *check_report_describe(const CheckReport *report)
{
    return failures_describe(report, report->cells, TRUE);
}

static json_t *check_finding_to_json(const Cell *cell, const Finding *finding)
{
    g_autofree char *id = check_finding_id(cell, finding);
    gboolean counts = finding_is_error(finding) && finding_is_open(finding);
    g_autofree char *line = g_strdelimit(g_strdup(finding->message), "\n", ' ');
    g_autofree char *cause = finding->cause ? cell_id(finding->cause) : NULL;
    json_t *object = json_pack(
        "{ss so so so ss ss so so so sb}", "kind", finding->rule, "dependency",
        json_from_text(finding->dependency), "chain", json_from_strings(finding->chain), "message",
        json_from_text(line), "severity", counts ? "error" : "warning", "phase",
        finding->at_install ? "install" : "build", "fix", json_from_text(finding->fix), "cause",
        json_from_text(cause), "id", json_from_text(id), "known", finding->is_known);
    if (finding->position.file) {
        json_object_set_new(object, "file", json_from_text(finding->position.file));
        json_object_set_new(object, "line", position_part_to_json(finding->position.line));
    }
    if (json_object_get(finding->details, "message"))
        json_object_set(object, "message", json_object_get(finding->details, "message"));
    if (finding->details)
        json_object_update_missing(object, finding->details);
    return object;
}

static json_t *checked_cell_to_json(const Cell *cell)
{
    json_t *problems = json_array();
    json_t *warnings = json_array();
    for (guint i = 0; i < cell->findings->len; i++) {
        const Finding *finding = cell->findings->pdata[i];
        json_array_append_new(finding_is_error(finding) ? problems : warnings,
                              check_finding_to_json(cell, finding));
    }
    json_t *object = cell_to_json(cell);
    json_object_set_new(object, "status", json_string(cell_status_name(cell->status)));
    json_object_set_new(object, "problems", problems);
    json_object_set_new(object, "warnings", warnings);
    json_object_set_new(object, "installed", cell_answers_to_json(cell));
    return object;
}

json_t *checked_cells_to_json(const GPtrArray *cells)
{
    json_t *array = json_array();
    for (guint i = 0; i < cells->len; i++)
        json_array_append_new(array, checked_cell_to_json(cells->pdata[i]));
    return array;
}

json_t *check_report_to_json(const CheckReport *report)
{
    return json_pack("{so so so so}", "cells", checked_cells_to_json(report->cells), "causes",
                     checked_cells_to_json(report->causes), "environment",
                     environment_to_json(report->environment), "notes",
                     json_from_strings(report->notes));
}

json_t *environment_to_json(const Environment *environment)
{
    return json_pack("{so sb sb}", "name", json_from_text(environment->name), "snapshot",
                     environment->is_snapshot, "sample", environment->is_sample);
}

/* A cell whose errors were all known before does not count as failing. */
static Outcome outcome_of(const Cell *cell)
{
    if (finding_list_count(cell->findings, SEVERITY_ERROR))
        return OUTCOME_FAILED;
    return cell->status == CELL_OK         ? OUTCOME_PASSED
           : cell->status == CELL_EXCLUDED ? OUTCOME_SKIPPED
                                           : OUTCOME_PENDING;
}

static Grid *report_to_grid(const CheckReport *report, gboolean with_details)
{
    Grid *grid = grid_new();
    for (guint i = 0; i < report->cells->len; i++) {
        const Cell *cell = report->cells->pdata[i];
        g_autofree char *name = cell_obs_name(cell);
        g_autofree char *details = with_details ? failures_describe_cell(cell) : NULL;
        grid_add(grid, cell, name, cell_status_name(cell->status), outcome_of(cell), details);
    }
    return grid;
}

Page *check_report_to_page(const CheckReport *report, const char *title, const char *revision,
                           const Environment *for_install)
{
    g_autoptr(Grid) grid = report_to_grid(report, TRUE);
    Page *page = page_new(
        grid, json_pack("{ss sn s{so so so so}}", "command", title, "obs", "check", "environment",
                        environment_to_json(report->environment), "install_environment",
                        for_install ? environment_to_json(for_install) : json_null(), "revision",
                        json_from_text(revision), "notes", json_from_strings(report->notes)));
    failures_add_to_page(report, page);
    return page;
}

/* It is read far from the terminal, so it has what would go to standard error. */
static void print_markdown(const CheckReport *report, const Grid *grid, const char *failures,
                           const char *title)
{
    markdown_print_grid(grid, title);
    if (*failures)
        markdown_print_code(failures);
    const Environment *environment = report->environment;
    g_autofree char *where =
        g_strdup_printf("Checked in the environment '%s'%s", environment->name,
                        environment->is_sample ? ", which is a made-up sample" : "");
    markdown_print_paragraph(where);
    for (guint i = 0; i < report->notes->len; i++) {
        g_autofree char *note = g_strconcat("Note: ", report->notes->pdata[i], NULL);
        markdown_print_paragraph(note);
    }
}

void check_report_print(const CheckReport *report, Format format, const char *title)
{
    if (format == FORMAT_JSON) {
        output_json(check_report_to_json(report));
        return;
    }
    for (guint i = 0; format != FORMAT_MARKDOWN && i < report->notes->len; i++)
        g_message("%s", (char *)report->notes->pdata[i]);
    g_autoptr(Grid) grid = report_to_grid(report, format == FORMAT_JUNIT);
    if (format == FORMAT_JUNIT) {
        junit_print(grid, title);
        return;
    }
    g_autofree char *failures = check_report_describe(report);
    if (format == FORMAT_MARKDOWN) {
        print_markdown(report, grid, failures, title);
        return;
    }
    output_print("%s%s", failures, *failures ? "\n" : "");
    grid_print(grid);
}
