#include "report/gate.h"

#include "report/cells.h"
#include "report/check.h"
#include "report/formats/github.h"
#include "report/formats/markdown.h"
#include "report/lint.h"
#include "report/output.h"
#include "util/text.h"

#define TITLE "ohpcgen check"

/* What lint has printed, as a block of markdown. */
static void print_lint_as_code(const LintResult *lint)
{
    g_autofree char *text = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&text, &size);
    output_to_file(memory);
    g_ptr_array_unref(lint_report_print_findings(lint, FORMAT_TEXT));
    output_to_file(NULL);
    fclose(memory);
    if (size)
        markdown_print_code(text);
}

/* Each failure once, on its own line or else on the package's first. */
static void annotate_cells(const GPtrArray *cells)
{
    g_autoptr(Findings) told = findings_new();
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        for (guint j = 0; j < cell->findings->len; j++) {
            const Finding *finding = cell->findings->pdata[j];
            if (!finding_is_error(finding) || !finding_is_open(finding) || finding->cause)
                continue;
            const Position place = finding->position.file
                                       ? finding->position
                                       : (Position){cell->variant->package->path};
            const char *line = json_string_value(json_object_get(finding->details, "message"));
            Finding *once = findings_add(told, finding_new(SEVERITY_ERROR, finding->rule, &place,
                                                           "%s", line ?: finding->message));
            g_ptr_array_add(once->cells, (gpointer)cell);
        }
    }
    for (guint i = 0; i < told->all->len; i++) {
        const Finding *finding = told->all->pdata[i];
        g_autofree char *where = cells_name_targets(finding->cells, cells);
        github_print_finding(finding, where);
    }
}

json_t *gate_report_to_json(const Gate *gate)
{
    json_t *json = check_report_to_json(gate->check);
    json_object_update_new(json, lint_report_to_json(gate->lint));
    return json;
}

Page *gate_report_to_page(const Gate *gate, const char *revision, const Environment *for_install)
{
    Page *page = check_report_to_page(gate->check, TITLE, revision, for_install);
    lint_report_add_to_page(gate->lint, page);
    return page;
}

void gate_report_print(const Gate *gate, Format format, const char *revision)
{
    if (format == FORMAT_JSON) {
        output_json(gate_report_to_json(gate));
        return;
    }
    if (format == FORMAT_GITHUB)
        annotate_cells(gate->check->cells);
    if (format == FORMAT_JUNIT)
        output_to_file(stderr);
    g_autoptr(GPtrArray) counted =
        format == FORMAT_MARKDOWN ? NULL : lint_report_print_findings(gate->lint, format);
    if (counted &&
        finding_list_count(counted, SEVERITY_ERROR) + finding_list_count(counted, SEVERITY_WARNING))
        output_print("\n");
    if (format == FORMAT_JUNIT)
        output_to_file(NULL);
    check_report_print(gate->check, format, TITLE);
    if (format == FORMAT_MARKDOWN)
        print_lint_as_code(gate->lint);
    if (counted && counted->len) {
        output_aside("besides, lint has ");
        lint_report_print_summary(counted, gate->check->cells->len, revision);
    }
}

void gate_report_print_aside(const Gate *gate)
{
    g_autofree char *failures = check_report_describe(gate->check);
    output_aside("%s", failures);
    guint errors = finding_list_count(gate->lint->findings->all, SEVERITY_ERROR);
    if (errors)
        g_message("'ohpcgen check' shows %u error%s that would not stop a build", errors,
                  plural(errors));
}
