#include "report/lint.h"

#include <string.h>

#include "report/cells.h"
#include "report/finding.h"
#include "report/formats/github.h"
#include "report/output.h"
#include "util/paths.h"
#include "util/text.h"

#define EXPLANATION_WIDTH 78
#define MOST_LINES_NAMED 8

/* Which of its package's cells have the finding; NULL when all do. */
static char *describe_where(const Finding *finding, const GPtrArray *cells, const GPtrArray *linted)
{
    if (!cells->len)
        return NULL;
    const Package *first = ((const Cell *)cells->pdata[0])->variant->package;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < linted->len; i++)
        if (((const Cell *)linted->pdata[i])->variant->package == first)
            g_ptr_array_add(all, linted->pdata[i]);
    gboolean is_in_shared_file = !g_str_equal(first->name, finding->package);
    if (is_in_shared_file)
        g_ptr_array_extend(all, (GPtrArray *)cells, NULL, NULL);
    return cells_tell_apart(cells, all);
}

static json_t *lint_finding_to_json(const Finding *finding)
{
    json_t *cells = json_array();
    for (guint i = 0; i < finding->cells->len; i++)
        json_array_append_new(cells, cell_place_to_json(finding->cells->pdata[i]));
    json_t *json = finding_to_json(finding, *finding->package ? finding->package : NULL,
                                   path_below(finding->position.file, "."));
    json_object_set_new(json, "cells", cells);
    json_object_set_new(json, "column", position_part_to_json(finding->position.column));
    if (finding->waiver_reason)
        json_object_set_new(json, "reason", json_from_text(finding->waiver_reason));
    return json;
}

json_t *lint_report_to_json(const LintResult *result)
{
    const GPtrArray *findings = result->findings->all;
    json_t *lists = json_pack("{s[] s[] s[]}", "findings", "waived", "known");
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        const char *key = finding_is_open(finding) ? "findings"
                          : finding->is_known      ? "known"
                                                   : "waived";
        json_array_append_new(json_object_get(lists, key), lint_finding_to_json(finding));
    }
    return lists;
}

void lint_report_print_summary(const GPtrArray *findings, guint cell_count, const char *revision)
{
    guint errors = finding_list_count(findings, SEVERITY_ERROR);
    guint warnings = finding_list_count(findings, SEVERITY_WARNING);
    guint known = 0;
    for (guint i = 0; i < findings->len; i++)
        known += ((const Finding *)findings->pdata[i])->is_known;
    guint waived = findings->len - errors - warnings - known;
    const char *new = revision ? "new " : "";
    output_aside("%u %serror%s and %u %swarning%s in %u cell%s", errors, new, plural(errors),
                 warnings, new, plural(warnings), cell_count, plural(cell_count));
    if (known)
        output_aside("; %u more that %s has too", known, revision);
    if (waived)
        output_aside("; %u waived", waived);
    output_aside("\n");
}

static gboolean is_same_mistake(const Finding *a, const Finding *b)
{
    return a->position.file == b->position.file && a->rule == b->rule &&
           a->severity == b->severity && g_str_equal(a->message, b->message) && finding_is_open(b);
}

/* "also on lines 9 and 12", or NULL. Those findings go into `told`, and their cells into `cells`.
 */
static char *gather_repeats(const GPtrArray *findings, guint first, GHashTable *told,
                            GPtrArray *cells)
{
    const Finding *finding = findings->pdata[first];
    g_autoptr(GPtrArray) lines = strings_new();
    for (guint i = first; i < findings->len &&
                          ((Finding *)findings->pdata[i])->position.file == finding->position.file;
         i++) {
        Finding *other = findings->pdata[i];
        if (!is_same_mistake(finding, other))
            continue;
        g_hash_table_add(told, other);
        g_ptr_array_extend(cells, other->cells, NULL, NULL);
        g_autofree char *line = g_strdup_printf("%d", other->position.line);
        if (other->position.line != finding->position.line)
            strings_add_once(lines, line);
    }
    g_autofree char *list = words_list(lines, MOST_LINES_NAMED);
    return lines->len ? g_strdup_printf("also on line%s %s", plural(lines->len), list) : NULL;
}

/* In which cells and on which other lines the finding at `first` is; NULL for nothing to say. */
static char *describe_with_repeats(const LintResult *result, guint first, GHashTable *told)
{
    const GPtrArray *findings = result->findings->all;
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    g_autofree char *repeats = gather_repeats(findings, first, told, cells);
    g_autofree char *which = describe_where(findings->pdata[first], cells, result->cells);
    return which ? g_strjoin("; ", which, repeats, NULL) : g_strdup(repeats);
}

void lint_report_add_to_page(const LintResult *result, Page *page)
{
    const GPtrArray *findings = result->findings->all;
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (finding->waiver_reason || g_hash_table_contains(told, finding))
            continue;
        Position place = finding->position;
        place.file = path_below(place.file, ".");
        char *where = finding->is_known ? describe_where(finding, finding->cells, result->cells)
                                        : describe_with_repeats(result, i, told);
        PageSeverity severity = finding->is_known           ? PAGE_KNOWN
                                : finding_is_error(finding) ? PAGE_ERROR
                                                            : PAGE_WARNING;
        page_add_finding(page, severity,
                         json_pack("{so so so so ss}", "package", json_from_text(finding->package),
                                   "place", json_take_text(position_to_text(&place)), "message",
                                   json_from_text(finding->message), "where", json_take_text(where),
                                   "rule", finding->rule));
    }
}

GPtrArray *lint_report_print_findings(const LintResult *result, Format format)
{
    const GPtrArray *findings = result->findings->all;
    GPtrArray *counted = g_ptr_array_new();
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        if (g_hash_table_contains(told, finding))
            continue;
        g_ptr_array_add(counted, finding);
        if (!finding_is_open(finding))
            continue;
        if (format == FORMAT_GITHUB) {
            g_autofree char *where = describe_where(finding, finding->cells, result->cells);
            github_print_finding(finding, where);
            continue;
        }
        g_autofree char *where = describe_with_repeats(result, i, told);
        finding_print(finding, path_below(finding->position.file, "."), where);
    }
    return counted;
}

void lint_report_print(const LintResult *result, Format format, guint cell_count,
                       const char *revision)
{
    for (guint i = 0; i < result->notes->len; i++)
        g_message("%s", (char *)result->notes->pdata[i]);
    if (format == FORMAT_JSON) {
        output_json(lint_report_to_json(result));
        return;
    }
    g_autoptr(GPtrArray) counted = lint_report_print_findings(result, format);
    lint_report_print_summary(counted, cell_count, revision);
}

static void print_wrapped(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    gsize column = 0;
    for (char **word = words; *word; word++) {
        gboolean fits = column + 1 + strlen(*word) <= EXPLANATION_WIDTH;
        output_print("%s%s", !column ? "" : fits ? " " : "\n", *word);
        column = (column && fits ? column + 1 : 0) + strlen(*word);
    }
    output_print("\n");
}

void lint_rules_print(const Rule *only, Format format)
{
    g_autoptr(json_t) list = json_array();
    for (guint i = 0; i < lint_rules()->len; i++) {
        const Rule *rule = lint_rules()->pdata[i];
        const char *severity = severity_name(rule->severity);
        if (only && rule != only)
            continue;
        if (format == FORMAT_JSON) {
            json_array_append_new(list, json_pack("{ss ss ss ss}", "name", rule->name, "severity",
                                                  severity, "summary", rule->summary, "explanation",
                                                  rule->explanation));
        } else if (only) {
            output_print("%s (%s): %s\n\n", rule->name, severity, rule->summary);
            print_wrapped(rule->explanation);
        } else {
            output_print("%-21s %-8s %s\n", rule->name, severity, rule->summary);
        }
    }
    if (format == FORMAT_JSON)
        output_json(json_pack("{sO}", "rules", list));
}
