#include "report/bump.h"
#include "bump/spec.h"
#include "cli/environment.h"
#include "report/check.h"

static BumpRequest request;
static gboolean no_check;

static const GOptionEntry options[] = {
    {"from", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.from,
     "Take FILE for the first source that has an address, and put it in the cache. Repeat it for "
     "the next ones",
     "FILE"},
    {"commit", 0, 0, G_OPTION_ARG_FILENAME, &request.commit,
     "Give the new commit of the first source, where that is a git commit", "ID"},
    {"date", 0, 0, G_OPTION_ARG_FILENAME, &request.date,
     "Give the date of that commit, where git cannot be asked", "DATE"},
    {"no-sources", 0, 0, G_OPTION_ARG_NONE, &request.no_sources,
     "For a hand-written spec, download nothing and try no patch. 'lint --fix --sources' adds the "
     "checksums later",
     NULL},
    {"no-check", 0, 0, G_OPTION_ARG_NONE, &no_check, "Do not check a hand-written spec afterwards",
     NULL},
    {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &request.dry_run, "Report, and write nothing", NULL},
    {NULL},
};

/* `cells` gets the chosen ones of a hand-written spec, and stays NULL for a description. */
static Bump *prepare(Cli *cli, GPtrArray **cells, GError **error)
{
    g_autoptr(GPtrArray) variants = cli_select_variants(cli, error);
    if (!variants)
        return NULL;
    const Package *package = ((const Variant *)variants->pdata[0])->package;
    const MatrixFilter *filter = &cli->filter;
    if (package->hand_written) {
        const CellOptions cell_options = cli_cell_options(cli, NULL);
        *cells = cli_select_cells(cli, error);
        return *cells ? bump_prepare_spec(*cells, &request, &cell_options, error) : NULL;
    }
    if (!(filter->distros || filter->arches || filter->compilers || filter->mpis ||
          filter->variants || cli->env || cli->repos || cli->prjconf))
        return bump_prepare(cli->workspace, cli->args[0], &request, error);
    error_set_code(error, ERROR_USAGE,
                   "the options that choose cells and repositories are for hand-written specs");
    return NULL;
}

static Gate *run_gate(Cli *cli, const GPtrArray *cells, Environment **environment)
{
    g_autoptr(GError) failure = NULL;
    /* The hint of cli_environment_open() would have the bump repeated. */
    *environment = cli_environment_new(cli, NULL, &failure);
    const GateOptions settings = {cli_cell_options(cli, *environment),
                                  cli_lint_options(cli, FALSE)};
    Gate *gate = *environment && environment_load_cells(*environment, cells, &failure)
                     ? gate_run(cells, &settings, &failure)
                     : NULL;
    if (!gate)
        g_warning("the spec is edited, but cannot be checked:\n%s", failure->message);
    return gate;
}

static ExitStatus run(Cli *cli, GError **error)
{
    if (g_strv_length(cli->args) != 2) {
        error_set_code(error, ERROR_USAGE, "bump takes a package and a version");
        return EXIT_TROUBLE;
    }
    g_autofree char *version = g_steal_pointer(&cli->args[1]);
    request.version = version;
    request.offline = cli->offline;
    g_autoptr(GPtrArray) cells = NULL;
    g_autoptr(Bump) bump = prepare(cli, &cells, error);
    if (!bump)
        return EXIT_TROUBLE;
    const CellOptions cell_options = cli_cell_options(cli, NULL);
    g_autoptr(GError) failure = NULL;
    g_autoptr(Dependents) dependents = dependents_find(bump->package ?: bump->old->package,
                                                       bump->changed, &cell_options, &failure);
    /* A mistake in some other package is no reason to hold this one back. */
    if (!dependents)
        g_warning("cannot tell what this means for other packages:\n%s", failure->message);
    if (!request.dry_run && !bump_save(bump, error))
        return EXIT_TROUBLE;
    gboolean is_checked = cells && !request.dry_run && !no_check;
    g_autoptr(Environment) environment = NULL;
    g_autoptr(Gate) gate = is_checked ? run_gate(cli, cells, &environment) : NULL;
    bump_report_print(bump, dependents, gate, cli->format);
    gboolean fails = bump_needs_attention(bump) || !dependents || dependents->broken->len ||
                     (is_checked && (!gate || gate_has_errors(gate)));
    return fails ? EXIT_PROBLEMS : EXIT_FINE;
}

const Command command_bump = {
    .name = "bump",
    .arguments = "PACKAGE VERSION",
    .summary = "Move a package to another version",
    .details =
        "It downloads the new sources, tries the patches, and edits the version and the checksums. "
        "Exit status 1 means that the package was edited, but that it or another one needs "
        "attention. With status 2 it is untouched.\nA hand-written spec is checked after the edit. "
        "The options that choose targets and repositories are only for such a spec.",
    .examples = "# See what the move would do\n"
                "ohpcgen bump gsl 2.9 --dry-run\n"
                "# Make it, with a tarball that you have already\n"
                "ohpcgen bump gsl 2.9 --from gsl-2.9.tar.gz\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE |
                     OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options = options,
    .run = run,
};
