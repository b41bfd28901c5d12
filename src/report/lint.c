#include "report/lint.h"

#include <string.h>

#include "report/cells.h"
#include "report/finding.h"
#include "report/formats/github.h"
#include "report/output.h"
#include "util/paths.h"
#include "util/text.h"

#define EXPLANATION_WIDTH 78

/* Which of its package's cells have the finding; NULL when all do. */
static char *describe_where(const Finding *finding, const GPtrArray *linted)
{
    if (!finding->cells->len)
        return NULL;
    const Package *first = ((const Cell *)finding->cells->pdata[0])->variant->package;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < linted->len; i++)
        if (((const Cell *)linted->pdata[i])->variant->package == first)
            g_ptr_array_add(all, linted->pdata[i]);
    gboolean is_in_shared_file = !g_str_equal(first->name, finding->package);
    if (is_in_shared_file)
        g_ptr_array_extend(all, finding->cells, NULL, NULL);
    return cells_tell_apart(finding->cells, all);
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

static void print_json(const GPtrArray *findings)
{
    json_t *lists = json_pack("{s[] s[] s[]}", "findings", "waived", "known");
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        const char *key = finding_is_open(finding) ? "findings"
                          : finding->is_known      ? "known"
                                                   : "waived";
        json_array_append_new(json_object_get(lists, key), lint_finding_to_json(finding));
    }
    output_json(lists);
}

static void print_summary(const GPtrArray *findings, guint cell_count, const char *revision)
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

void lint_report_print(const LintResult *result, Format format, guint cell_count,
                       const char *revision)
{
    const GPtrArray *findings = result->findings->all;
    for (guint i = 0; i < result->notes->len; i++)
        g_message("%s", (char *)result->notes->pdata[i]);
    if (format == FORMAT_JSON) {
        print_json(findings);
        return;
    }
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (!finding_is_open(finding))
            continue;
        g_autofree char *where = describe_where(finding, result->cells);
        if (format == FORMAT_GITHUB)
            github_print_finding(finding, where);
        else
            finding_print(finding, path_below(finding->position.file, "."), where);
    }
    print_summary(findings, cell_count, revision);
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
