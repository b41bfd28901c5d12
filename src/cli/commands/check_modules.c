#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "report/nodes.h"
#include "report/output.h"
#include "util/file.h"
#include "util/text.h"

static InventoryOptions inventory_options;
static gboolean take_inventory;
static gboolean allow_undecided;
static char **requirements;
static char **expected_nodes;

static char *name_this_node(void)
{
    const char *slurm = g_getenv("SLURMD_NODENAME");
    const char *host = g_get_host_name();
    return slurm && *slurm ? g_strdup(slurm) : g_strndup(host, strcspn(host, "."));
}

static char *inventory_of_this_node(GError **error)
{
    const char *module_path = g_getenv("MODULEPATH");
    if (!inventory_options.host)
        inventory_options.host = name_this_node();
    if (!module_path || !*module_path)
        error_set(error, "MODULEPATH is not set; start a login shell, as in "
                         "\"bash -lc 'ohpcgen check-modules --inventory'\"");
    else if (!host_name_is_valid(inventory_options.host))
        error_set(error, "'%s' cannot stand in a host list; give another name with --host",
                  inventory_options.host);
    return *error
               ? NULL
               : inventory_take(module_path, g_getenv("LOADEDMODULES"), &inventory_options, error);
}

static gboolean read_argument(Census *census, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return census_read(census, path, error);
    g_autoptr(GPtrArray) names = file_list_dir(path);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *file = g_build_filename(path, names->pdata[i], NULL);
        if (*(char *)names->pdata[i] != '.' && !census_read(census, file, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean collect(const Cli *cli, Census *census, GError **error)
{
    for (char **list = expected_nodes; list && *list; list++) {
        g_autoptr(GPtrArray) names = hostlist_expand(*list, error);
        if (!names)
            return FALSE;
        for (guint i = 0; i < names->len; i++)
            census_get_node(census, names->pdata[i]);
    }
    if (take_inventory) {
        g_autofree char *line = inventory_of_this_node(error);
        return line && census_add_inventory(census, NULL, line, error);
    }
    for (char **path = cli->args; *path; path++)
        if (!read_argument(census, *path, error))
            return FALSE;
    return cli->args[0] || census_read(census, "-", error);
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

static gboolean check_usage(const Cli *cli, const GPtrArray *required, GError **error)
{
    const InventoryOptions *given = &inventory_options;
    const char *mistake = NULL;
    if (requirements && !required->len)
        mistake = "--require takes the name of a module";
    else if (take_inventory && (cli->args[0] || expected_nodes))
        mistake = "--inventory looks at this node, and takes no files or --nodes";
    else if (!take_inventory &&
             (given->host || given->ignored_variables || given->without_programs))
        mistake = "--host, --ignore-variable and --no-programs go with --inventory";
    else if (!take_inventory && !cli->args[0] && isatty(STDIN_FILENO))
        mistake = "name the inventories to compare, or take one with --inventory";
    return !mistake || error_set_code(error, ERROR_USAGE, "%s", mistake);
}

static gboolean check_answered(const Comparison *comparison, GError **error)
{
    if (comparison->nodes->len)
        return TRUE;
    const NodeGroup *first = comparison->failures->len ? comparison->failures->pdata[0] : NULL;
    if (!first)
        return error_set(error, "there is no inventory or listing to read");
    return error_set(error, "no node gave a usable answer; %s%s%s", first->nodes,
                     *first->nodes ? ": " : "", first->problem);
}

static ExitStatus run(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) required = split_requirements();
    if (!check_usage(cli, required, error))
        return EXIT_TROUBLE;
    /* A fan-out tool takes any other status for a failure, so broken modules do not change it. */
    if (take_inventory && !required->len) {
        g_autofree char *line = inventory_of_this_node(error);
        if (line)
            output_print("%s\n", line);
        return EXIT_FINE;
    }
    g_autoptr(Census) census = census_new();
    if (!collect(cli, census, error))
        return EXIT_TROUBLE;
    g_autoptr(Comparison) comparison = comparison_new(census);
    if (!check_answered(comparison, error))
        return EXIT_TROUBLE;
    return required->len ? qualify(cli, comparison, required) : compare(cli, comparison);
}

const Command command_check_modules = {
    .name = "check-modules",
    .arguments = "[FILE...]",
    .summary = "Check that every node has the same modules, and that they work",
    .details = "A FILE, a folder of them, or standard input holds inventories or listings of\n"
               "'module -t avail', bare or as srun -l, pdsh and clush label them:\n"
               "  srun -N4 -l ohpcgen check-modules --inventory 2>&1 | ohpcgen check-modules",
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options =
        (const GOptionEntry[]){
            {"inventory", 0, 0, G_OPTION_ARG_NONE, &take_inventory,
             "Write what this node has, as one line of JSON", NULL},
            {"host", 0, 0, G_OPTION_ARG_FILENAME, &inventory_options.host,
             "This node's name in the inventory", "NAME"},
            {"ignore-variable", 0, 0, G_OPTION_ARG_FILENAME_ARRAY,
             &inventory_options.ignored_variables, "Do not check the paths in this variable",
             "NAME"},
            {"no-programs", 0, 0, G_OPTION_ARG_NONE, &inventory_options.without_programs,
             "Leave the programs' names out of the inventory", NULL},
            {"require", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &requirements,
             "Print the nodes on which these modules work", "MODULE"},
            {"nodes", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &expected_nodes,
             "The nodes that should have answered", "HOSTLIST"},
            {"allow-undecided", 0, 0, G_OPTION_ARG_NONE, &allow_undecided,
             "Pass modules that cannot be judged without running them", NULL},
            {NULL},
        },
    .run = run,
};
