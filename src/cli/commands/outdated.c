#include "report/outdated.h"
#include "cli/environment.h"

static ExitStatus run(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    const CellOptions cell_options = cli_cell_options(cli, NULL);
    g_autoptr(PackageTable) table = cells ? package_table_new(cells, &cell_options, error) : NULL;
    g_autoptr(GPtrArray) checks =
        table ? releases_check(table, cli->offline, cli->no_cache, error) : NULL;
    if (!checks)
        return EXIT_TROUBLE;
    outdated_report_print(checks, cli->offline, cli->format);
    for (guint i = 0; i < checks->len; i++) {
        Currency status = ((const ReleaseCheck *)checks->pdata[i])->status;
        if (status == CURRENCY_OUTDATED || status == CURRENCY_UNKNOWN)
            return EXIT_PROBLEMS;
    }
    return EXIT_FINE;
}

const Command command_outdated = {
    .name = "outdated",
    .arguments = "[PACKAGE...]",
    .summary = "Find the newest upstream release of each package",
    .details = "The exit status is 1 when a package is outdated, or when there is no telling. "
               "Reading a spec runs the shell commands and Lua in its macros.",
    .examples = "# Ask upstream about every package\n"
                "ohpcgen outdated\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_CACHE | OPTIONS_DEFINE,
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_MARKDOWN) | FORMAT_BIT(FORMAT_CSV),
    .run = run,
};
