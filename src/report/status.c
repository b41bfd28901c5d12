#include "report/status.h"

#include "report/cells.h"
#include "report/formats/junit.h"
#include "report/formats/markdown.h"
#include "report/output.h"
#include "util/pattern.h"
#include "util/text.h"

static const Outcome outcomes[] = {
    [BUILD_SKIPPED] = OUTCOME_SKIPPED,
    [BUILD_SUCCEEDED] = OUTCOME_PASSED,
    [BUILD_PENDING] = OUTCOME_PENDING,
    [BUILD_FAILED] = OUTCOME_FAILED,
};

void status_report_change(const CellBuild *build)
{
    /* Every change in a repository makes all its cells outdated for a moment. */
    static GHashTable *reported;
    if (build->outcome == BUILD_PENDING && !g_str_equal(build->status, "building"))
        return;
    reported = reported ? reported : g_hash_table_new(NULL, NULL);
    gpointer status = GUINT_TO_POINTER(g_quark_from_string(build->status));
    if (g_hash_table_lookup(reported, build) != status)
        output_aside("%s on %s/%s: %s\n", build->name, build->cell->target.distro->name,
                     build->cell->target.arch, build->status);
    g_hash_table_insert(reported, (gpointer)build, status);
}

/* OBS's reason and the lines from the log; "" for neither. */
static char *reason_of(const CellBuild *build)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    /* For a build in hand, the details only name its worker. */
    if (build->details && !g_str_equal(build->status, "building"))
        g_ptr_array_add(lines, build->details);
    if (build->outcome == BUILD_PENDING && g_str_equal(build->status, "unresolvable"))
        g_ptr_array_add(lines, "a build that is under way may provide it");
    if (build->excerpt)
        g_ptr_array_extend(lines, build->excerpt, NULL, NULL);
    return strings_join(lines, "\n");
}

static Grid *make_grid(const ProjectStatus *status)
{
    Grid *grid = grid_new();
    for (guint i = 0; i < status->builds->len; i++) {
        const CellBuild *build = status->builds->pdata[i];
        g_autofree char *reason = reason_of(build);
        grid_add(grid, build->cell, build->name, build->status, outcomes[build->outcome],
                 *reason ? reason : NULL);
    }
    return grid;
}

static char *name_group(const GPtrArray *builds)
{
    const CellBuild *first = builds->pdata[0];
    g_autoptr(GPtrArray) distros = strings_new();
    for (guint i = 0; i < builds->len; i++)
        strings_add_once(distros, ((CellBuild *)builds->pdata[i])->cell->target.distro->name);
    g_autofree char *places = strings_join(distros, ", ");
    if (builds->len == 1)
        return g_strdup_printf("%s on %s/%s", first->name, places, first->cell->target.arch);
    return g_strdup_printf("%s on %s (%u cells)", first->cell->variant->name, places, builds->len);
}

static void print_group(const GPtrArray *builds)
{
    const CellBuild *first = builds->pdata[0];
    g_autofree char *name = name_group(builds);
    output_print("\n");
    output_print_coloured(first->outcome == BUILD_FAILED ? COLOUR_RED : COLOUR_YELLOW,
                          "%s: ", first->status);
    output_print("%s\n", name);
    g_autofree char *reason = reason_of(first);
    g_autofree char *indented = text_replace(reason, "\n", "\n  ");
    if (*reason)
        output_print("  %s\n", indented);
    g_autofree char *arguments = cell_arguments(first->cell);
    if (g_str_equal(first->status, "failed"))
        output_print_coloured(COLOUR_DIM, "  the whole log: ohpcgen log %s\n", arguments);
}

/* The reason, less what two logs of one failure differ in: temporary names, the folder of
 * %{buildroot}, and the cell's own architecture and families. */
static char *gist_of(const CellBuild *build, const char *reason)
{
    if (!build->excerpt)
        return g_strdup(reason);
    const Target *target = &build->cell->target;
    const char *own[] = {target->arch, target->mpi ? target->mpi->name : NULL,
                         target->compiler ? target->compiler->name : NULL};
    g_autofree char *valid = g_utf8_make_valid(reason, -1);
    g_autofree char *plain = pattern_replace("rpm-tmp\\.\\w+|/BUILDROOT/[^/\\s]+", valid, "");
    GString *gist = g_string_new(plain);
    for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
        if (own[i])
            g_string_replace(gist, own[i], "*", 0);
    return g_string_free(gist, FALSE);
}

/* The cells of a package that have one reason are told of once. Returns arrays of CellBuild. */
static GPtrArray *group_by_reason(const ProjectStatus *status)
{
    g_autoptr(GHashTable) by_reason = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < status->builds->len; i++) {
        CellBuild *build = status->builds->pdata[i];
        g_autofree char *reason = reason_of(build);
        if (build->outcome != BUILD_FAILED && (build->outcome != BUILD_PENDING || !*reason))
            continue;
        g_autofree char *gist = gist_of(build, reason);
        g_autofree char *key =
            g_strjoin(" ", build->cell->variant->name, build->status, gist, NULL);
        if (!g_hash_table_contains(by_reason, key)) {
            g_ptr_array_add(groups, g_ptr_array_new());
            g_hash_table_insert(by_reason, g_strdup(key), groups->pdata[groups->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_reason, key), build);
    }
    return groups;
}

static void print_reasons(const ProjectStatus *status)
{
    g_autoptr(GPtrArray) groups = group_by_reason(status);
    for (guint i = 0; i < groups->len; i++)
        print_group(groups->pdata[i]);
}

static void add_group_to_page(const GPtrArray *builds, Page *page)
{
    const CellBuild *first = builds->pdata[0];
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (guint i = 0; i < builds->len; i++)
        g_ptr_array_add(cells, (gpointer)((CellBuild *)builds->pdata[i])->cell);
    g_autofree char *name = name_group(builds);
    g_autofree char *heading = g_strconcat(first->status, ": ", name, NULL);
    g_autofree char *reason = reason_of(first);
    page_add_cause(page, first->outcome == BUILD_FAILED ? PAGE_ERROR : PAGE_PENDING, heading,
                   reason, NULL, cells);
}

Page *status_report_to_page(const ProjectStatus *status)
{
    /* In any other state, a log would be that of an earlier build. */
    static const char *const with_log[] = {"building",  "finished", "signing",
                                           "succeeded", "failed",   NULL};
    const ObsProject *project = status->project;
    g_autoptr(Grid) grid = make_grid(status);
    Page *page = page_new(
        grid, json_pack("{ss sn s{so so sb}}", "command", "ohpcgen status", "check", "obs", "api",
                        json_from_text(obs_client_get_api(project->client)), "project",
                        json_from_text(project->name), "settled", status->is_settled));
    g_autoptr(GPtrArray) groups = group_by_reason(status);
    for (guint i = 0; i < groups->len; i++)
        add_group_to_page(groups->pdata[i], page);
    for (guint i = 0; i < status->builds->len; i++) {
        const CellBuild *build = status->builds->pdata[i];
        const ObsBuild address = cell_build_address(build);
        g_autofree char *url = obs_log_url(project, &address);
        if (g_strv_contains(with_log, build->status))
            page_link_log(page, build->cell, url);
    }
    return page;
}

static void print_json(const ProjectStatus *status)
{
    json_t *cells = json_array();
    for (guint i = 0; i < status->builds->len; i++) {
        const CellBuild *build = status->builds->pdata[i];
        json_t *json = json_pack("{ss}", "package", build->cell->variant->package->name);
        json_object_update_new(json, cell_place_to_json(build->cell));
        json_object_update_new(
            json,
            json_pack("{ss ss so sb so so}", "obs_package", build->name, "repository",
                      build->cell->target.distro->obs_repository, "status",
                      json_from_text(build->status), "pending", build->outcome == BUILD_PENDING,
                      "details", json_from_text(build->details), "log",
                      build->excerpt ? json_from_strings(build->excerpt) : json_array()));
        json_array_append_new(cells, json);
    }
    output_json(json_pack("{so ss sb so}", "api",
                          json_from_text(obs_client_get_api(status->project->client)), "project",
                          status->project->name, "settled", status->is_settled, "cells", cells));
}

void status_report_print(const ProjectStatus *status, Format format)
{
    g_autoptr(Grid) grid = make_grid(status);
    if (format == FORMAT_JSON) {
        print_json(status);
    } else if (format == FORMAT_JUNIT) {
        junit_print(grid, "status");
    } else if (format == FORMAT_MARKDOWN) {
        markdown_print_grid(grid, status->project->name);
        markdown_print_details(grid);
    } else {
        grid_print(grid);
        print_reasons(status);
    }
}

void status_report_log_end(const BuildLog *log)
{
    const ObsBuild address = cell_build_address(log->build);
    if (!log->exists)
        output_aside("error: %s has no log on %s/%s: it is %s\n", address.package,
                     address.repository, address.arch, log->code);
    else if (!g_strv_contains((const char *[]){"succeeded", "failed", "building", NULL}, log->code))
        g_message("%s is %s now; that log is of its last build", address.package, log->code);
}
