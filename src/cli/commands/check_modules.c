#include <unistd.h>

#include "cli/cli.h"
#include "nodes/collect.h"
#include "report/nodes.h"
#include "report/output.h"
#include "util/text.h"

static InventoryOptions inventory_options;
static gboolean take_inventory;
static gboolean allow_undecided;
static char *load_choice;
static char **requirements;
static char **expected_nodes;

static gboolean collect(const Cli *cli, Cluster *cluster, GError **error)
{
    if (!take_inventory)
        return cluster_expect(cluster, expected_nodes, error) &&
               cluster_read_all(cluster, cli->args, error);
    g_autofree char *line = inventory_of_this_node(&inventory_options, error);
    return line && cluster_add_inventory(cluster, NULL, line, error);
}

static ExitStatus compare(const Cli *cli, const Comparison *comparison)
{
    guint modules = 0;
    g_autoptr(GPtrArray) faults = comparison_find_faults(comparison, &modules);
    if (cli->format == FORMAT_JSON)
        output_json(node_report_faults_to_json(comparison, faults, modules));
    else
        node_report_print_faults(comparison, faults, modules);
    gboolean fine = !comparison->failed && modules;
    for (guint i = 0; i < faults->len; i++)
        fine &= allow_undecided && g_str_equal(((NodeGroup *)faults->pdata[i])->status,
                                               module_status_names[MODULE_UNDECIDED]);
    return fine ? EXIT_FINE : EXIT_PROBLEMS;
}

static ExitStatus qualify(const Cli *cli, const Comparison *comparison, const GPtrArray *required)
{
    g_autoptr(Qualified) qualified = comparison_qualify(comparison, required, allow_undecided);
    if (cli->format == FORMAT_JSON)
        output_json(node_report_qualified_to_json(comparison, qualified, required));
    else
        node_report_print_qualified(comparison, qualified);
    return qualified->refusals->len || comparison->failed ? EXIT_PROBLEMS : EXIT_FINE;
}

static GPtrArray *split_requirements(void)
{
    GPtrArray *required = strings_new();
    for (char **text = requirements; text && *text; text++) {
        g_auto(GStrv) names = g_strsplit_set(*text, ", \t\r\n", -1);
        for (char **name = names; *name; name++)
            if (**name)
                strings_add_once(required, *name);
    }
    return required;
}

static gboolean choose_what_to_load(void)
{
    static const char *const names[] = {
        [LOAD_UNSURE] = "unsure", [LOAD_NONE] = "none", [LOAD_ALL] = "all"};
    for (LoadChoice choice = LOAD_UNSURE; load_choice && choice <= LOAD_ALL; choice++) {
        inventory_options.load = choice;
        if (g_str_equal(load_choice, names[choice]))
            return TRUE;
    }
    return !load_choice;
}

static gboolean check_usage(const Cli *cli, const GPtrArray *required, GError **error)
{
    const InventoryOptions *given = &inventory_options;
    const char *mistake = NULL;
    if (requirements && !required->len)
        mistake = "--require takes the name of a module";
    else if (take_inventory && (cli->args[0] || expected_nodes))
        mistake = "--inventory looks at this node, and takes no files or --nodes";
    else if (!take_inventory &&
             (given->host || given->ignored_variables || given->without_programs || load_choice))
        mistake = "--host, --ignore-variable, --load and --no-programs go with --inventory";
    else if (!choose_what_to_load())
        mistake = "--load takes unsure, none or all";
    else if (!take_inventory && !cli->args[0] && isatty(STDIN_FILENO))
        mistake = "name the inventories to compare, or take one with --inventory";
    return !mistake || error_set_code(error, ERROR_USAGE, "%s", mistake);
}

static ExitStatus run(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) required = split_requirements();
    if (!check_usage(cli, required, error))
        return EXIT_TROUBLE;
    /* A fan-out tool takes any other status for a failure, so broken modules do not change it. */
    if (take_inventory && !required->len) {
        g_autofree char *line = inventory_of_this_node(&inventory_options, error);
        if (line)
            output_print("%s\n", line);
        return EXIT_FINE;
    }
    g_autoptr(Cluster) cluster = cluster_new();
    if (!collect(cli, cluster, error))
        return EXIT_TROUBLE;
    g_autoptr(Comparison) comparison = comparison_new(cluster);
    if (!comparison_check_answered(comparison, error))
        return EXIT_TROUBLE;
    return required->len ? qualify(cli, comparison, required) : compare(cli, comparison);
}

const Command command_check_modules = {
    .name = "check-modules",
    .arguments = "[FILE...]",
    .summary = "Check that all nodes have the same modules, and that they work",
    .details = "Run it with --inventory on each node, as with 'srun -N4 -l', pdsh or clush, and "
               "give it what they print. That can be in a FILE, in a folder of files or on "
               "standard input. It also reads listings of 'module -t avail'.",
    .examples = "# Take this node's inventory, and judge it\n"
                "ohpcgen check-modules --inventory > answers\n"
                "ohpcgen check-modules answers\n"
                "# List the nodes on which a job's modules work\n"
                "ohpcgen check-modules --require 'gnu14 gsl' answers\n",
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options =
        (const GOptionEntry[]){
            {"inventory", 0, 0, G_OPTION_ARG_NONE, &take_inventory,
             "Write what this node has, as one line of JSON. With --require, judge this node alone",
             NULL},
            {"host", 0, 0, G_OPTION_ARG_FILENAME, &inventory_options.host,
             "Give this node this name in the inventory (default: $SLURMD_NODENAME, or the short "
             "host name)",
             "NAME"},
            {"ignore-variable", 0, 0, G_OPTION_ARG_FILENAME_ARRAY,
             &inventory_options.ignored_variables,
             "Do not check the paths in this variable, such as MANPATH. May be repeated", "NAME"},
            {"load", 0, 0, G_OPTION_ARG_STRING, &load_choice,
             "Choose the modules that the inventory loads, which runs their code: those that "
             "reading cannot judge (unsure, the default), none or all",
             "WHICH"},
            {"no-programs", 0, 0, G_OPTION_ARG_NONE, &inventory_options.without_programs,
             "Write a shorter inventory, whose programs cannot be compared with other nodes'",
             NULL},
            {"require", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &requirements,
             "Print the nodes on which this module works. May be repeated, or be a list", "MODULE"},
            {"nodes", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &expected_nodes,
             "Name the nodes that should have answered, so that a silent one is reported",
             "HOSTLIST"},
            {"allow-undecided", 0, 0, G_OPTION_ARG_NONE, &allow_undecided,
             "Let modules pass that could not be judged", NULL},
            {NULL},
        },
    .run = run,
};
