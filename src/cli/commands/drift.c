#include "report/drift.h"
#include "cli/environment.h"

static ExitStatus run(Cli *cli, GError **error)
{
    if (g_strv_length(cli->args) < 2) {
        error_set_code(error, ERROR_USAGE, "drift takes two environments");
        return EXIT_TROUBLE;
    }
    g_auto(GStrv) names = cli->args;
    cli->args = g_strdupv(names + 2);
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    g_autoptr(Environment) first = cells ? cli_environment_open(cli, names[0], cells, error) : NULL;
    g_autoptr(Environment) second =
        first ? cli_environment_open(cli, names[1], cells, error) : NULL;
    if (!second)
        return EXIT_TROUBLE;
    const CellOptions cell_options = cli_cell_options(cli, first);
    g_autoptr(Drift) drift = drift_compare(cells, &cell_options, second, !cli->args[0], error);
    if (!drift)
        return EXIT_TROUBLE;
    drift_report_print(drift, cli->format);
    return drift_matters(drift) ? EXIT_PROBLEMS : EXIT_FINE;
}

const Command command_drift = {
    .name = "drift",
    .arguments = "ENV ENV [PACKAGE...]",
    .summary = "Show what changes for the cells from one environment to another",
    .details = "A condition that flips, a provider that is lost and a cell that breaks give exit\n"
               "status 1. Versions that differ are only information.",
    .option_groups =
        OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_CACHE | OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .run = run,
};
