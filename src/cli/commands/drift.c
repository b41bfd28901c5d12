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
    .summary = "Show what a change of repositories does to your packages",
    .details = "Each ENV is an environment's name, a snapshot's folder or obs:PROJECT. The exit "
               "status is 1 when a condition flips, a dependency loses its provider or a package "
               "breaks. Versions that differ are only information.",
    .examples = "# See what has changed since a snapshot was taken\n"
                "ohpcgen drift snapshots/january default\n"
                "# Try it on made-up repositories, offline\n"
                "ohpcgen drift sample sample-updates --distro leap15.5\n",
    .option_groups =
        OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_CACHE | OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .run = run,
};
