#include "report/formats/grid.h"
#include "report/formats/junit.h"
#include "report/formats/markdown.h"
#include "cli/obs_options.h"
#include "report/output.h"
#include "util/text.h"

static gboolean watch;
static int timeout;

static const GOptionEntry entries[] = {
    {"watch", 'w', 0, G_OPTION_ARG_NONE, &watch, "Wait until every build has ended"},
    {"timeout", 0, 0, G_OPTION_ARG_INT, &timeout, "Give up watching after this long", "SECONDS"},
    {NULL},
};

static const Outcome outcomes[] = {
    [BUILD_SKIPPED] = OUTCOME_SKIPPED,
    [BUILD_SUCCEEDED] = OUTCOME_PASSED,
    [BUILD_PENDING] = OUTCOME_PENDING,
    [BUILD_FAILED] = OUTCOME_FAILED,
};

static void report_change(const CellBuild *build)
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
        const Cell *cell = build->cell;
        g_autofree char *reason = reason_of(build);
        grid_add(grid, &(GridEntry){cell->variant->name, cell->target.distro->name,
                                    cell->target.arch, build->name, build->status,
                                    outcomes[build->outcome], *reason ? reason : NULL});
    }
    return grid;
}

static void print_group(const GPtrArray *builds)
{
    const CellBuild *first = builds->pdata[0];
    g_autoptr(GPtrArray) distros = strings_new();
    for (guint i = 0; i < builds->len; i++)
        strings_add_once(distros, ((CellBuild *)builds->pdata[i])->cell->target.distro->name);
    g_autofree char *places = strings_join(distros, ", ");
    output_print("\n");
    output_print_coloured(first->outcome == BUILD_FAILED ? COLOUR_RED : COLOUR_YELLOW,
                          "%s: ", first->status);
    if (builds->len == 1)
        output_print("%s on %s/%s\n", first->name, places, first->cell->target.arch);
    else
        output_print("%s on %s (%u cells)\n", first->cell->variant->name, places, builds->len);
    g_autofree char *reason = reason_of(first);
    g_autofree char *indented = text_replace(reason, "\n", "\n  ");
    if (*reason)
        output_print("  %s\n", indented);
    g_autofree char *arguments = cli_cell_arguments(first->cell);
    if (g_str_equal(first->status, "failed"))
        output_print_coloured(COLOUR_DIM, "  the whole log: ohpcgen log %s\n", arguments);
}

/* The cells of a package that have one reason are told of once. */
static void print_reasons(const ProjectStatus *status)
{
    g_autoptr(GRegex) accidents = g_regex_new("rpm-tmp\\.\\w+", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) by_reason = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < status->builds->len; i++) {
        CellBuild *build = status->builds->pdata[i];
        g_autofree char *reason = reason_of(build);
        if (build->outcome != BUILD_FAILED && (build->outcome != BUILD_PENDING || !*reason))
            continue;
        g_autofree char *gist = g_regex_replace_literal(accidents, reason, -1, 0, "", 0, NULL);
        g_autofree char *key =
            g_strjoin(" ", build->cell->variant->name, build->status, gist, NULL);
        if (!g_hash_table_contains(by_reason, key)) {
            g_ptr_array_add(groups, g_ptr_array_new());
            g_hash_table_insert(by_reason, g_strdup(key), groups->pdata[groups->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_reason, key), build);
    }
    for (guint i = 0; i < groups->len; i++)
        print_group(groups->pdata[i]);
}

static void print_json(const ProjectStatus *status)
{
    json_t *cells = json_array();
    for (guint i = 0; i < status->builds->len; i++) {
        const CellBuild *build = status->builds->pdata[i];
        const Cell *cell = build->cell;
        const Target *target = &cell->target;
        json_array_append_new(
            cells,
            json_pack(
                "{ss ss? ss ss ss? ss? ss ss so sb so so}", "package", cell->variant->package->name,
                "variant", variant_get_label(cell->variant), "distro", target->distro->name, "arch",
                target->arch, "compiler", target->compiler ? target->compiler->name : NULL, "mpi",
                target->mpi ? target->mpi->name : NULL, "obs_package", build->name, "repository",
                target->distro->obs_repository, "status", json_from_text(build->status), "pending",
                build->outcome == BUILD_PENDING, "details", json_from_text(build->details), "log",
                build->excerpt ? json_from_strings(build->excerpt) : json_array()));
    }
    output_json(json_pack("{so ss sb so}", "api",
                          json_from_text(obs_client_get_api(status->project->client)), "project",
                          status->project->name, "settled", status->is_settled, "cells", cells));
}

static void print_status(const ProjectStatus *status, Format format)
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

static ExitStatus run(Cli *cli, GError **error)
{
    if (timeout < 0 || (timeout && !watch)) {
        error_set_code(error, ERROR_USAGE, "--timeout takes a number of seconds, with --watch");
        return EXIT_TROUBLE;
    }
    ObsProject project = {0};
    g_autoptr(ObsClient) client = cli_obs_open(cli, OBS_ACCESS_PUBLIC_WILL_DO, &project, error);
    g_autoptr(GPtrArray) cells = client ? cli_select_cells(cli, error) : NULL;
    g_autoptr(ProjectStatus) status = cells ? cli_obs_status(cli, &project, cells, error) : NULL;
    if (!status || (watch && !project_status_watch(status, timeout, report_change, error)) ||
        !project_status_read_logs(status, error))
        return EXIT_TROUBLE;
    print_status(status, cli->format);
    if (watch && !status->is_settled)
        error_set(error, "the builds have not ended after %d s", timeout);
    return project_status_count(status, BUILD_FAILED) ? EXIT_PROBLEMS : EXIT_FINE;
}

const Command command_status = {
    .name = "status",
    .arguments = "[PACKAGE...]",
    .summary = "Show the build results on OBS",
    .details = "The status is 1 when a cell has failed, is unresolvable or broken, or is not built "
               "by the\nserver.\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_JUNIT) | FORMAT_BIT(FORMAT_MARKDOWN),
    .options = entries,
    .run = run,
};
