#include "report/build.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "report/cells.h"
#include "report/formats/junit.h"
#include "report/formats/markdown.h"
#include "report/output.h"
#include "report/verify.h"
#include "util/error.h"
#include "util/paths.h"
#include "util/scratch.h"
#include "util/text.h"

static const struct {
    Format format;
    const char *name;
} saved[] = {
    {FORMAT_JSON, "report.json"},
    {FORMAT_MARKDOWN, "report.md"},
    {FORMAT_JUNIT, "report.xml"},
};

static char *describe_run(const BuildReport *report, const Host *host)
{
    g_autofree char *started = g_date_time_format(report->started, "%F %R UTC");
    return g_strdup_printf("%s (%s, %s, kernel %s), rpm %s, ohpcgen %s, %s", host->name,
                           host->system, host->arch, host->kernel, host->rpm_version,
                           OHPCGEN_VERSION, started);
}

/* The RPM's own if there is one, since this machine's rpm has the last word on the release. */
static const char *version_of(const BuiltCell *cell)
{
    const GPtrArray *packages = cell->verification ? cell->verification->packages : NULL;
    const Evaluation *evaluation = cell->step->cell->evaluation;
    for (guint i = 0; packages && i < packages->len; i++) {
        const VerifiedPackage *package = packages->pdata[i];
        if (g_str_equal(package->name, evaluation->name))
            return package->version;
    }
    return evaluation->evr;
}

/* "8.4-1.el9, 312 s, installed, 2 of 2 tests passed" */
static char *describe_cell(const BuiltCell *cell)
{
    g_autoptr(GPtrArray) parts = strings_new();
    const char *evr = version_of(cell);
    guint passed = 0;
    for (guint i = 0; i < cell->tests->len; i++)
        passed += ((const TestOutcome *)cell->tests->pdata[i])->run.status == 0;
    if (evr)
        g_ptr_array_add(parts, g_strdup(evr));
    if (cell->is_unchanged)
        g_ptr_array_add(parts, g_strdup("unchanged"));
    else if (cell->log)
        g_ptr_array_add(parts, g_strdup_printf("%.0f s", cell->seconds));
    if (cell->verification && cell->verification->warnings)
        g_ptr_array_add(
            parts, g_strdup_printf("%u %s in the log", cell->verification->warnings,
                                   cell->verification->warnings == 1 ? "warning" : "warnings"));
    if (cell->installed)
        g_ptr_array_add(parts, g_strdup("installed"));
    if (cell->tests->len)
        g_ptr_array_add(parts, g_strdup_printf("%u of %u tests passed", passed, cell->tests->len));
    if (cell->tests_not_run)
        g_ptr_array_add(parts, g_strdup("tests not run"));
    return strings_join(parts, ", ");
}

static char *failure_details(const BuiltCell *cell)
{
    g_autofree char *log = cell->log ? paths_shorten(cell->log) : NULL;
    GString *details = g_string_new(cell->details->str);
    if (log)
        g_string_append_printf(details, "\nlog: %s", log);
    if (cell->tree)
        g_string_append_printf(details, "\ntree: %s, for --shell%s", cell->tree,
                               cell->status <= BUILD_VERIFY_FAILED ? " or --resume" : "");
    return g_string_free(details, FALSE);
}

static Grid *make_grid(const BuildReport *report)
{
    Grid *grid = grid_new();
    for (guint i = 0; i < report->cells->len; i++) {
        const BuiltCell *cell = report->cells->pdata[i];

        gboolean failed = build_status_is_failure(cell->status);
        g_autofree char *details = failed ? failure_details(cell) : describe_cell(cell);
        Outcome outcome = cell->status == BUILD_OK ? OUTCOME_PASSED : OUTCOME_SKIPPED;
        grid_add(grid, cell->step->cell, cell->name, build_status_name(cell->status),
                 failed ? OUTCOME_FAILED : outcome, details);
    }
    return grid;
}

static char *cell_label(const BuiltCell *cell)
{
    const Target *target = &cell->step->cell->target;
    return g_strdup_printf("%s/%s/%s", target->distro->name, target->arch, cell->name);
}

/* A line for each cell, in columns. */
static char *list_cells(const BuildReport *report)
{
    int widths[2] = {0};
    for (guint i = 0; i < report->cells->len; i++) {
        const BuiltCell *cell = report->cells->pdata[i];
        g_autofree char *label = cell_label(cell);
        widths[0] = MAX(widths[0], (int)strlen(label));
        widths[1] = MAX(widths[1], (int)strlen(build_status_name(cell->status)));
    }
    g_autoptr(GPtrArray) lines = strings_new();
    for (guint i = 0; i < report->cells->len; i++) {
        const BuiltCell *cell = report->cells->pdata[i];
        g_autofree char *label = cell_label(cell);
        g_autofree char *facts = describe_cell(cell);
        g_ptr_array_add(lines,
                        g_strchomp(g_strdup_printf("%-*s  %-*s  %s", widths[0], label, widths[1],
                                                   build_status_name(cell->status), facts)));
    }
    return strings_join(lines, "\n");
}

/* Cells that fail in the same words share one message. */
static void print_failures(const BuildReport *report)
{
    g_autoptr(GPtrArray) reasons = strings_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < report->cells->len; i++) {
        const BuiltCell *cell = report->cells->pdata[i];
        if (!build_status_is_failure(cell->status))
            continue;
        g_autofree char *details = failure_details(cell);
        guint at = 0;
        if (!g_ptr_array_find_with_equal_func(reasons, details, g_str_equal, &at)) {
            at = reasons->len;
            g_ptr_array_add(reasons, g_steal_pointer(&details));
            g_ptr_array_add(names, strings_new());
        }
        strings_add_once(names->pdata[at], cell->name);
    }
    for (guint i = 0; i < reasons->len; i++) {
        g_autofree char *who = strings_join(names->pdata[i], ", ");
        g_autofree char *indented = text_replace(reasons->pdata[i], "\n", "\n  ");
        output_print_coloured(COLOUR_RED, "error: ");
        output_print("%s: %s\n\n", who, indented);
    }
}

static json_t *json_seconds(double seconds)
{
    return json_integer((json_int_t)(seconds + 0.5));
}

static json_t *tests_to_json(const BuiltCell *cell)
{
    json_t *tests = json_array();
    for (guint i = 0; i < cell->tests->len; i++) {
        const TestOutcome *test = cell->tests->pdata[i];
        const char *status = test->run.timed_out ? "timed-out" : test->run.status ? "failed" : "ok";
        json_array_append_new(tests,
                              json_pack("{so ss so}", "name", json_from_text(test->name), "status",
                                        status, "seconds", json_seconds(test->run.seconds)));
    }
    return tests;
}

static json_t *built_cell_to_json(const BuiltCell *cell)
{
    g_autoptr(json_t) verified = cell->verification ? verification_to_json(cell->verification)
                                                    : json_pack("{s[]}", "findings");
    json_t *json = cell_to_json(cell->step->cell);
    json_object_set_new(json, "version", json_from_text(version_of(cell)));
    json_object_set_new(json, "status", json_string(build_status_name(cell->status)));
    json_object_set_new(json, "details",
                        json_from_text(cell->details->len ? cell->details->str : NULL));
    json_object_set_new(json, "seconds", json_seconds(cell->seconds));
    json_object_set_new(json, "log", json_from_text(cell->log));
    json_object_set_new(json, "tree", json_from_text(cell->tree));
    json_object_set_new(json, "unchanged", json_boolean(cell->is_unchanged));
    json_object_set_new(json, "root",
                        cell->record ? json_from_strings(cell->record->root) : json_array());
    json_object_set_new(json, "rpms", json_from_strings(cell->rpms));
    json_object_set(json, "findings", json_object_get(verified, "findings"));
    json_object_set_new(json, "installed", json_boolean(cell->installed));
    json_object_set_new(json, "tests", tests_to_json(cell));
    json_object_set_new(json, "tests_not_run", json_integer(cell->tests_not_run));
    return json;
}

static void print_json(const BuildReport *report, const BuildOptions *options)
{
    const Host *host = options->rpmbuild.host;
    json_t *cells = json_array();
    for (guint i = 0; i < report->cells->len; i++)
        json_array_append_new(cells, built_cell_to_json(report->cells->pdata[i]));
    g_autofree char *started = g_date_time_format(report->started, "%FT%TZ");
    output_json(json_pack(
        "{s{so so ss? ss so} s{ss so} ss sb sb so}", "host", "name", json_from_text(host->name),
        "system", json_from_text(host->system), "distro", host->distro ? host->distro->name : NULL,
        "arch", host->arch, "kernel", json_from_text(host->kernel), "versions", "ohpcgen",
        OHPCGEN_VERSION, "rpm", json_from_text(host->rpm_version), "started", started, "srpm",
        options->rpmbuild.srpm, "clean", options->clean, "cells", cells));
}

void build_report_print(const BuildReport *report, const BuildOptions *options, Format format)
{
    g_autoptr(Grid) grid = make_grid(report);
    g_autofree char *run = describe_run(report, options->rpmbuild.host);
    g_autofree char *title = g_strconcat(options->rpmbuild.srpm ? "Source RPMs made on "
                                         : options->clean       ? "Built in fresh roots on "
                                                                : "Built on ",
                                         run, NULL);
    g_autofree char *list = list_cells(report);
    g_autofree char *totals = grid_totals(grid);
    if (format == FORMAT_JSON) {
        print_json(report, options);
    } else if (format == FORMAT_JUNIT) {
        junit_print(grid, title);
    } else if (format == FORMAT_MARKDOWN) {
        markdown_print_grid(grid, "ohpcgen build");
        markdown_print_paragraph(title);
        markdown_print_code(list);
        markdown_print_details(grid);
    } else {
        print_failures(report);
        output_print("%s\n%s\n%s\n", title, list, totals);
    }
}

static gboolean save_as(const BuildReport *report, const BuildOptions *options, Format format,
                        const char *name, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(options->output, error);
    if (!scratch)
        return FALSE;
    g_autofree char *draft = g_build_filename(scratch->path, name, NULL);
    g_autofree char *path = g_build_filename(options->output, name, NULL);
    FILE *file = fopen(draft, "we");
    if (file) {
        output_to_file(file);
        build_report_print(report, options, format);
        output_to_file(NULL);
    }
    gboolean written = file && !ferror(file);
    if (!file || fclose(file) != 0 || !written || rename(draft, path) != 0)
        return error_set(error, "cannot write '%s': %s", path, g_strerror(errno));
    return TRUE;
}

gboolean build_report_save(const BuildReport *report, const BuildOptions *options, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(saved); i++)
        if (!save_as(report, options, saved[i].format, saved[i].name, error))
            return FALSE;
    return TRUE;
}

void build_report_remove(const char *output)
{
    for (gsize i = 0; i < G_N_ELEMENTS(saved); i++) {
        g_autofree char *path = g_build_filename(output, saved[i].name, NULL);
        unlink(path);
    }
}

void build_report_cell(const BuiltCell *cell)
{
    if (cell->log && !cell->is_unchanged)
        output_aside("%s %s (%.0f s)\n", cell->rpms->len ? "built" : "could not build", cell->name,
                     cell->seconds);
}
