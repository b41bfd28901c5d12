#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "report/output.h"
#include "util/text.h"

static void add_keys(GPtrArray *words, const Workspace *workspace, const char *setting)
{
    if (workspace)
        g_ptr_array_extend_and_steal(words, node_keys(node_get(workspace->settings, setting)));
}

static void add_packages(GPtrArray *words, Workspace *workspace)
{
    if (!workspace)
        return;
    g_ptr_array_extend_and_steal(words, workspace_package_names(workspace));
    g_autoptr(GPtrArray) variants = workspace_select(workspace, NULL, NULL);
    for (guint i = 0; variants && i < variants->len; i++)
        strings_add_once(words, ((Variant *)variants->pdata[i])->name);
}

/* "leap15" and "el9", besides each distro's own name. */
static void add_distros(GPtrArray *words, const Workspace *workspace)
{
    add_keys(words, workspace, "distros");
    for (guint i = 0; workspace && i < workspace->targets->distros->len; i++) {
        const Distro *distro = workspace->targets->distros->pdata[i];
        for (guint j = 0; j < distro->classes->len; j++) {
            g_autofree char *group =
                g_strdup_printf("%s%.*s", ((DistroClass *)distro->classes->pdata[j])->name,
                                (int)strcspn(distro->version, "."), distro->version);
            strings_add_once(words, group);
        }
    }
}

/* For a placeholder of --help, such as DISTRO. With none to offer, the shell offers files. */
static void add_values(GPtrArray *words, const Command *command, const char *option,
                       const char *placeholder)
{
    g_autoptr(Workspace) workspace = workspace_open(".", NULL, NULL);
    if (g_str_equal(option, "format")) {
        g_autoptr(GPtrArray) formats = cli_format_names(command);
        for (guint i = 0; i < formats->len; i++)
            strings_add_once(words, formats->pdata[i]);
    } else if (g_str_equal(option, "compiler") || g_str_equal(option, "mpi")) {
        add_keys(words, workspace, *option == 'c' ? "compilers" : "mpis");
    } else if (g_str_equal(option, "arch")) {
        add_keys(words, workspace, "arches");
    } else if (g_str_equal(placeholder, "DISTRO")) {
        add_distros(words, workspace);
    }
    if (strstr(placeholder, "ENV"))
        add_keys(words, workspace, "environments");
    if (strstr(placeholder, "PACKAGE") || g_str_equal(option, "variant"))
        add_packages(words, workspace);
}

static void add_for_command(GPtrArray *words, const Command *command, const char *previous,
                            const char *current)
{
    Cli unused = {0};
    g_autoptr(GArray) entries = cli_option_entries(command, &unused);
    for (guint i = 0; i < entries->len; i++) {
        const GOptionEntry *entry = &g_array_index(entries, GOptionEntry, i);
        g_autofree char *option = g_strconcat("--", entry->long_name, NULL);
        const char letter[] = {'-', entry->short_name, '\0'};
        if (entry->arg_description &&
            (g_str_equal(previous, option) || g_str_equal(previous, letter))) {
            g_ptr_array_set_size(words, 0);
            add_values(words, command, entry->long_name, entry->arg_description);
            return;
        }
        if (*current == '-')
            strings_add_once(words, option);
    }
    if (*current != '-' && command->arguments)
        add_values(words, command, "", command->arguments);
}

static ExitStatus run(Cli *cli, G_GNUC_UNUSED GError **error)
{
    guint count = g_strv_length(cli->args);
    const char *current = count ? cli->args[count - 1] : "";
    const char *previous = "";
    const Command *command = NULL;
    for (guint i = 0; i + 1 < count; i++) {
        /* bash makes a word of the = in --distro=leap. */
        if (g_str_equal(cli->args[i], "="))
            continue;
        if (g_str_equal(previous, "-C") && chdir(cli->args[i]) != 0)
            return EXIT_FINE;
        if (g_str_has_prefix(cli->args[i], "-C") && cli->args[i][2] && chdir(cli->args[i] + 2) != 0)
            return EXIT_FINE;
        if (!command && !g_str_equal(previous, "-C"))
            command = commands_find(cli->args[i]);
        previous = cli->args[i];
    }
    current += g_str_equal(current, "=");
    g_autoptr(GPtrArray) words = command ? strings_new() : commands_names();
    if (command)
        add_for_command(words, command, previous, current);
    for (guint i = 0; i < words->len && !g_str_equal(previous, "-C"); i++)
        if (g_str_has_prefix(words->pdata[i], current))
            output_print("%s\n", (char *)words->pdata[i]);
    return EXIT_FINE;
}

const Command command_complete = {
    .name = "complete",
    .arguments = "-- WORD...",
    .summary = "List the ways to finish a command line, for a shell",
    .details = "The completion for bash and zsh calls this. The words are those after 'ohpcgen', "
               "and the last is the one being typed.",
    .examples = "# List the distros that start with leap\n"
                "ohpcgen complete -- check --distro leap\n",
    .run = run,
};
