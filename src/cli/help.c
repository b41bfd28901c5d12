#include "cli/help.h"

#include <string.h>

#include "report/output.h"

#define WIDTH 80
#define OPTION_COLUMN 26

static const struct {
    OptionGroups group;
    const char *heading;
} headings[] = {
    {OPTIONS_MATRIX, "Targets (each may be repeated; the default is the workspace's matrix)"},
    {OPTIONS_WORKSPACE, "In a checkout of OpenHPC"},
    {OPTIONS_ENVIRONMENT, "Repositories (an environment is a named set of them for each distro)"},
    {OPTIONS_OBS, "OBS"},
    {OPTIONS_DEFINE, "Macros (as for rpmbuild; each may be repeated)"},
    {OPTIONS_CACHE, "Cache and cores"},
    {OPTIONS_GENERAL, "Every command"},
};

/* The line is filled up to `indent` already. */
static void print_wrapped(const char *text, int indent)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    int column = indent;
    for (char **word = words; *word; word++) {
        if (column > indent && column + 1 + strlen(*word) > WIDTH) {
            output_print("\n%*s", indent, "");
            column = indent;
        }
        output_print("%s%s", column > indent ? " " : "", *word);
        column += (column > indent) + (int)strlen(*word);
    }
    output_print("\n");
}

static void print_option(const GOptionEntry *entry)
{
    g_autoptr(GString) name = g_string_new("  ");
    if (entry->short_name)
        g_string_append_printf(name, "-%c, ", entry->short_name);
    g_string_append_printf(name, "--%s", entry->long_name);
    if (entry->arg_description)
        g_string_append_printf(name, " %s", entry->arg_description);
    if (name->len + 2 > OPTION_COLUMN)
        output_print("%s\n%*s", name->str, OPTION_COLUMN, "");
    else
        output_print("%-*s", OPTION_COLUMN, name->str);
    print_wrapped(entry->description, OPTION_COLUMN);
}

/* Takes `taken`. */
static void print_options(const char *heading, GArray *taken)
{
    g_autoptr(GArray) entries = taken;
    if (entries->len)
        output_print("\n%s:\n", heading);
    for (guint i = 0; i < entries->len; i++)
        print_option(&g_array_index(entries, GOptionEntry, i));
}

static void print_usage(const Command *command, Print print)
{
    print("Usage: ohpcgen %s [OPTION...]%s%s\n", command->name, command->arguments ? " " : "",
          command->arguments ?: "");
}

void help_print(const Command *command)
{
    print_usage(command, output_print);
    output_print("\n%s.\n", command->summary);
    g_auto(GStrv) paragraphs = g_strsplit(command->details ?: "", "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        output_print("\n");
        print_wrapped(*paragraph, 0);
    }
    if (command->arguments && strstr(command->arguments, "[PACKAGE...]"))
        output_print("\nA PACKAGE is a name or a path. With none, it takes the whole workspace.\n");
    output_print("\nExamples:\n");
    g_auto(GStrv) lines = g_strsplit(command->examples, "\n", -1);
    for (char **line = lines; *line && **line; line++)
        output_print("  %s\n", *line);
    print_options("Options", cli_own_entries(command));
    Cli unused = {0};
    unsigned groups = command->option_groups | OPTIONS_GENERAL;
    for (gsize i = 0; i < G_N_ELEMENTS(headings); i++)
        print_options(headings[i].heading, cli_group_entries(groups & headings[i].group, &unused));
}

void help_print_reminder(const Command *command)
{
    print_usage(command, output_aside);
    output_aside("Run 'ohpcgen %s --help' for examples and options.\n", command->name);
}

void help_print_overview(Print print)
{
    print("Usage: ohpcgen [-C DIR] COMMAND [OPTION...] [ARGUMENT...]\n\n"
          "ohpcgen writes RPM specs for HPC software from short descriptions in YAML,\n"
          "checks that they will resolve, and builds them here or on OBS. It works on the\n"
          "workspace that you are in: a folder with ohpcgen.yaml, or a checkout of OpenHPC.\n"
          "Anywhere else it works on the catalogue of descriptions that comes with it.\n");
    for (const CommandGroup *group = command_groups; group->job; group++) {
        print("\n%s:\n", group->job);
        for (const Command *const *command = group->commands; *command; command++)
            print("  %-13s  %s\n", (*command)->name, (*command)->summary);
    }
    print("\nRun 'ohpcgen COMMAND --help' for examples and options, or 'ohpcgen --version'.\n"
          "The exit status is 0 when all is fine, 1 when problems were found, and 2 when\n"
          "the work could not be done.\n");
}
