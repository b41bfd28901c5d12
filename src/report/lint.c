#include "report/lint.h"

#include <string.h>

#include "report/output.h"
#include "util/text.h"

static gboolean is_open(const Finding *finding)
{
    return !finding->waiver_reason && !finding->is_known;
}

FindingCounts findings_count(const Findings *findings)
{
    FindingCounts counts = {0};
    for (guint i = 0; i < findings->all->len; i++) {
        const Finding *finding = findings->all->pdata[i];
        counts.waived += finding->waiver_reason != NULL;
        counts.known += finding->is_known;
        counts.errors += is_open(finding) && finding->severity == SEVERITY_ERROR;
        counts.warnings += is_open(finding) && finding->severity == SEVERITY_WARNING;
    }
    return counts;
}

/* Relative to `folder` when it is below that; to the current one for NULL. */
static const char *shown_path(const Finding *finding, const char *folder)
{
    g_autofree char *base = g_canonicalize_filename(folder ? folder : ".", NULL);
    const char *path = finding->position.file;
    return g_str_has_prefix(path, base) && path[strlen(base)] == '/' ? path + strlen(base) + 1
                                                                     : path;
}

static char *full_message(const Finding *finding)
{
    return finding->where ? g_strdup_printf("%s (%s)", finding->message, finding->where)
                          : g_strdup(finding->message);
}

static void print_text(const Finding *finding)
{
    const Position *position = &finding->position;
    output_print_coloured(COLOUR_BOLD, "%s:", shown_path(finding, NULL));
    if (position->column)
        output_print_coloured(COLOUR_BOLD, "%d:%d:", position->line, position->column);
    else if (position->line)
        output_print_coloured(COLOUR_BOLD, "%d:", position->line);
    else if (position->key_path)
        output_print_coloured(COLOUR_BOLD, " %s:", position->key_path);
    output_print_coloured(finding->severity == SEVERITY_ERROR ? COLOUR_RED : COLOUR_YELLOW,
                          " %s: ", severity_name(finding->severity));
    g_autofree char *message = full_message(finding);
    output_print("%s ", message);
    output_print_coloured(COLOUR_DIM, "[%s]", finding->rule);
    output_print("\n");
}

/* A workflow command ends at a newline, and one of its properties at a comma or a colon. */
static char *escape_for_github(const char *text, const char *special)
{
    GString *escaped = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (strchr("%\r\n", *at) || strchr(special, *at))
            g_string_append_printf(escaped, "%%%02X", (unsigned)*at);
        else
            g_string_append_c(escaped, *at);
    }
    return g_string_free(escaped, FALSE);
}

static void print_annotation(const Finding *finding)
{
    g_autofree char *file =
        escape_for_github(shown_path(finding, g_getenv("GITHUB_WORKSPACE")), ",:");
    g_autofree char *text = full_message(finding);
    g_autofree char *message = escape_for_github(text, "");
    output_print("::%s file=%s,line=%d,", severity_name(finding->severity), file,
                 MAX(1, finding->position.line));
    if (finding->position.column)
        output_print("col=%d,", finding->position.column);
    output_print("title=%s::%s\n", finding->rule, message);
}

static json_t *cell_to_json(const Cell *cell)
{
    const Target *target = &cell->target;
    return json_pack("{so ss ss ss? ss?}", "variant",
                     json_from_text(variant_get_label(cell->variant)), "distro",
                     target->distro->name, "arch", target->arch, "compiler",
                     target->compiler ? target->compiler->name : NULL, "mpi",
                     target->mpi ? target->mpi->name : NULL);
}

static json_t *finding_to_json(const Finding *finding)
{
    json_t *cells = json_array();
    for (guint i = 0; i < finding->cells->len; i++)
        json_array_append_new(cells, cell_to_json(finding->cells->pdata[i]));
    int line = finding->position.line;
    json_t *json = json_pack("{so ss ss so so so so}", "package",
                             json_from_text(*finding->package ? finding->package : NULL), "rule",
                             finding->rule, "severity", severity_name(finding->severity), "file",
                             json_from_text(shown_path(finding, NULL)), "line",
                             line ? json_integer(line) : json_null(), "message",
                             json_from_text(finding->message), "cells", cells);
    int column = finding->position.column;
    json_object_set_new(json, "column", column ? json_integer(column) : json_null());
    if (finding->waiver_reason)
        json_object_set_new(json, "reason", json_from_text(finding->waiver_reason));
    return json;
}

static void print_json(const Findings *findings)
{
    json_t *lists = json_pack("{s[] s[] s[]}", "findings", "waived", "known");
    for (guint i = 0; i < findings->all->len; i++) {
        const Finding *finding = findings->all->pdata[i];
        const char *key = is_open(finding) ? "findings" : finding->is_known ? "known" : "waived";
        json_array_append_new(json_object_get(lists, key), finding_to_json(finding));
    }
    output_json(lists);
}

static const char *plural(guint count)
{
    return count == 1 ? "" : "s";
}

static void print_summary(const Findings *findings, guint cell_count, const char *revision)
{
    FindingCounts counts = findings_count(findings);
    const char *new = revision ? "new " : "";
    output_aside("%u %serror%s and %u %swarning%s in %u cell%s", counts.errors, new,
                 plural(counts.errors), counts.warnings, new, plural(counts.warnings), cell_count,
                 plural(cell_count));
    if (counts.known)
        output_aside("; %u more that %s has too", counts.known, revision);
    if (counts.waived)
        output_aside("; %u waived", counts.waived);
    output_aside("\n");
}

void findings_print(const Findings *findings, Format format, guint cell_count, const char *revision)
{
    if (format == FORMAT_JSON) {
        print_json(findings);
        return;
    }
    for (guint i = 0; i < findings->all->len; i++)
        if (is_open(findings->all->pdata[i]))
            (format == FORMAT_GITHUB ? print_annotation : print_text)(findings->all->pdata[i]);
    print_summary(findings, cell_count, revision);
}
