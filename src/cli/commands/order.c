#include "report/order.h"
#include "cli/environment.h"

static char **after;

static const GOptionEntry options[] = {
    {"after", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &after,
     "Only this package and what a change to it rebuilds", "PACKAGE"},
    {NULL},
};

static ExitStatus run(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) changed = NULL;
    if (!cli_get_workspace(cli, error) ||
        (after && !(changed = workspace_select(cli->workspace, after, error))))
        return EXIT_TROUBLE;
    g_autoptr(GPtrArray) asked = cli_select_cells(cli, error);
    g_autoptr(GPtrArray) variants = asked ? workspace_select(cli->workspace, NULL, error) : NULL;
    g_autoptr(GPtrArray) cells =
        variants ? matrix_cells(cli->workspace, variants, &cli->filter, error) : NULL;
    if (!cells)
        return EXIT_TROUBLE;
    g_autoptr(Environment) environment = NULL;
    if (!cli_open_environment_if_given(cli, cells, &environment, error))
        return EXIT_TROUBLE;
    const CellOptions cell_options = cli_cell_options(cli, environment);
    g_autoptr(BuildPlan) plan = build_plan_new(cells, asked, changed, &cell_options, error);
    if (!plan)
        return EXIT_TROUBLE;
    order_report_print(plan, cli->format);
    return build_plan_is_sound(plan) ? EXIT_FINE : EXIT_PROBLEMS;
}

const Command command_order = {
    .name = "order",
    .arguments = "[PACKAGE...]",
    .summary = "List packages in the order in which they can be built",
    .details = "It reads no repository unless --env or --repo is given, to decide installed().",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE |
                     OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_DOT),
    .options = options,
    .run = run,
};
