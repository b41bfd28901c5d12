#include "report/order.h"
#include "cli/environment.h"

static char **after;

static const GOptionEntry options[] = {
    {"after", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &after,
     "List only this package and what a change to it rebuilds. May be repeated", "PACKAGE"},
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
    .details = "It reads repositories only when you give --env or --repo, and then to decide "
               "conditions that ask installed(). In the graph of --format dot, an indirect "
               "dependency is dotted and a cycle is red.",
    .examples = "# List what has to be rebuilt after a change to gsl\n"
                "ohpcgen order --after gsl\n"
                "# Write the graph for Graphviz\n"
                "ohpcgen order --format dot > stack.dot\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE |
                     OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_DOT),
    .options = options,
    .run = run,
};
