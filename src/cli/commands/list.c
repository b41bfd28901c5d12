#include "report/list.h"
#include "cli/environment.h"

static ExitStatus run(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    const CellOptions cell_options = cli_cell_options(cli, NULL);
    g_autoptr(PackageTable) table = cells ? package_table_new(cells, &cell_options, error) : NULL;
    if (!table)
        return EXIT_TROUBLE;
    list_report_print(table, cli->format);
    for (guint i = 0; i < table->rows->len; i++)
        if (((const PackageRow *)table->rows->pdata[i])->problem)
            return EXIT_PROBLEMS;
    return EXIT_FINE;
}

const Command command_list = {
    .name = "list",
    .arguments = "[PACKAGE...]",
    .summary = "Print a table of the packages",
    .details = "Reading a spec runs the shell commands and Lua in its macros.",
    .examples = "# Make a table for the release notes\n"
                "ohpcgen list --distro alma9 --format markdown\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_CACHE | OPTIONS_DEFINE,
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_MARKDOWN) | FORMAT_BIT(FORMAT_CSV),
    .run = run,
};
