#include "report/query.h"
#include "cells/cells.h"
#include "cli/environment.h"

static gboolean expanded;

static const GOptionEntry options[] = {
    {"expanded", 0, 0, G_OPTION_ARG_NONE, &expanded, "Show each spec with its macros expanded",
     NULL},
    {NULL},
};

static ExitStatus run(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    if (!cells)
        return EXIT_TROUBLE;
    g_autoptr(Environment) environment = NULL;
    if (!cli_open_environment_if_given(cli, cells, &environment, error))
        return EXIT_TROUBLE;
    CellOptions cell_options = cli_cell_options(cli, environment);
    cell_options.want_text = expanded;
    g_autoptr(CellSet) evaluated = cells_evaluate(cells, &cell_options, error);
    if (!evaluated)
        return EXIT_TROUBLE;
    query_report_print(evaluated, cli->format);
    for (guint i = 0; i < evaluated->asked->len; i++)
        if (((Cell *)evaluated->asked->pdata[i])->evaluation->status == EVALUATION_BROKEN)
            return EXIT_PROBLEMS;
    return EXIT_FINE;
}

const Command command_query = {
    .name = "query",
    .arguments = "[PACKAGE...]",
    .summary = "Show a package's name, dependencies and parts as rpm sees them",
    .details = "It shows them for each distro, architecture, compiler and MPI. Without --env or "
               "--repo it reads no repository, so a condition that asks installed() stays "
               "undecided. Reading a spec runs the shell commands and Lua in its macros.",
    .examples = "# See what one build requires and provides\n"
                "ohpcgen query gsl --distro alma9 --arch x86_64 --compiler gnu14\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE |
                     OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options = options,
    .run = run,
};
