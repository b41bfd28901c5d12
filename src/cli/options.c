/* The options that commands share. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/short_options.h"
#include "report/output.h"
#include "util/text.h"

#define TEXT G_OPTION_ARG_FILENAME
#define TEXTS G_OPTION_ARG_FILENAME_ARRAY
#define FLAG G_OPTION_ARG_NONE

static const char *const format_names[] = {"text",   "json", "junit", "markdown",
                                           "github", "dot",  "csv",   "html"};

/* Options as typed, before they become members of Cli. */
static struct {
    char **folders;
    gboolean verbose;
    gboolean json;
    char *format;
    char **defines;
    char **with;
    char **without;
} raw;

GPtrArray *cli_format_names(const Command *command)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(format_names); i++)
        if (i == FORMAT_TEXT || command->formats & FORMAT_BIT(i))
            g_ptr_array_add(names, (gpointer)format_names[i]);
    return names;
}

static void add_format_entries(GArray *entries, const Command *command)
{
    if (command->formats & FORMAT_BIT(FORMAT_JSON)) {
        GOptionEntry json = {"json", 0, 0, FLAG, &raw.json, "Print the result as JSON", NULL};
        g_array_append_val(entries, json);
    }
    if (command->formats) {
        g_autoptr(GPtrArray) names = cli_format_names(command);
        g_autofree char *list = strings_join(names, ", ");
        g_autofree char *help =
            g_strconcat("Print the result in one of these formats: ", list, NULL);
        GOptionEntry format = {"format", 0, 0, TEXT, &raw.format, g_intern_string(help), "FORMAT"};
        g_array_append_val(entries, format);
    }
}

GArray *cli_own_entries(const Command *command)
{
    GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (const GOptionEntry *own = command->options; own && own->long_name; own++)
        g_array_append_vals(entries, own, 1);
    add_format_entries(entries, command);
    return entries;
}

GArray *cli_group_entries(unsigned groups, Cli *cli)
{
    MatrixFilter *filter = &cli->filter;
    const struct {
        unsigned group;
        GOptionEntry entry;
    } shared[] = {
        {OPTIONS_MATRIX,
         {"distro", 0, 0, TEXTS, &filter->distros,
          "Work on this distro, such as leap15.5, or on a group, such as leap15 or el9", "DISTRO"}},
        {OPTIONS_MATRIX,
         {"arch", 0, 0, TEXTS, &filter->arches, "Work on this architecture, such as x86_64",
          "ARCH"}},
        {OPTIONS_MATRIX,
         {"compiler", 0, 0, TEXTS, &filter->compilers,
          "Work on this compiler family, such as gnu14", "FAMILY"}},
        {OPTIONS_MATRIX,
         {"mpi", 0, 0, TEXTS, &filter->mpis, "Work on this MPI family, such as openmpi5",
          "FAMILY"}},
        {OPTIONS_MATRIX,
         {"variant", 0, 0, TEXTS, &filter->variants,
          "Work on this one of a package's variants, such as phdf5 of hdf5", "NAME"}},
        {OPTIONS_WORKSPACE,
         {"release", 0, 0, TEXT, &cli->release,
          "Work only on the packages that this release of OpenHPC rebuilds", "VERSION"}},
        {OPTIONS_ENVIRONMENT,
         {"env", 0, 0, TEXT, &cli->env,
          "Use this environment: a name, a snapshot's folder or obs:PROJECT. 'sample' is made up "
          "and needs no network (default: the workspace's)",
          "ENV"}},
        {OPTIONS_ENVIRONMENT,
         {"repo", 0, 0, TEXTS, &cli->repos,
          "Use this repository in place of an environment; NAME= in front names it. May be "
          "repeated, in the order of an OBS path",
          "URL|PATH"}},
        {OPTIONS_ENVIRONMENT,
         {"prjconf", 0, 0, TEXT, &cli->prjconf,
          "Use this OBS project config in place of the environment's", "FILE"}},
        {OPTIONS_OBS,
         {"api", 'A', 0, TEXT, &cli->api,
          "Use this server, or this alias of oscrc (default: obs.api in ohpcgen.yaml, $OSC_APIURL, "
          "or oscrc's apiurl)",
          "URL"}},
        {OPTIONS_OBS,
         {"project", 0, 0, TEXT, &cli->project,
          "Use this project (default: obs.project in ohpcgen.yaml)", "PROJECT"}},
        {OPTIONS_DEFINE, {"define", 'D', 0, TEXTS, &raw.defines, "Define a macro", "'NAME BODY'"}},
        {OPTIONS_DEFINE,
         {"with", 0, 0, TEXTS, &raw.with, "Turn on a description's switch or a spec's %bcond",
          "SWITCH"}},
        {OPTIONS_DEFINE, {"without", 0, 0, TEXTS, &raw.without, "Turn one off", "SWITCH"}},
        {OPTIONS_CACHE,
         {"offline", 0, 0, FLAG, &cli->offline, "Download nothing, and use what is cached", NULL}},
        {OPTIONS_CACHE,
         {"no-cache", 0, 0, FLAG, &cli->no_cache, "Use nothing that is cached", NULL}},
        {OPTIONS_CACHE,
         {"jobs", 'j', 0, G_OPTION_ARG_INT, &cli->jobs, "Work on N cores (default: all)", "N"}},
        {OPTIONS_GENERAL,
         {"directory", 'C', 0, TEXTS, &raw.folders, "Run as if started in DIR", "DIR"}},
        {OPTIONS_GENERAL,
         {"verbose", 'v', 0, FLAG, &raw.verbose, "Show requests and commands on standard error",
          NULL}},
        {OPTIONS_GENERAL,
         {"help", 'h', 0, FLAG, &cli->wants_help, "Show the command's help", NULL}},
    };
    GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (gsize i = 0; i < G_N_ELEMENTS(shared); i++)
        if (shared[i].group & groups)
            g_array_append_val(entries, shared[i].entry);
    return entries;
}

GArray *cli_option_entries(const Command *command, Cli *cli)
{
    GArray *entries = cli_own_entries(command);
    g_autoptr(GArray) shared = cli_group_entries(command->option_groups | OPTIONS_GENERAL, cli);
    return g_array_append_vals(entries, shared->data, shared->len);
}

static gboolean choose_format(const Command *command, Cli *cli, GError **error)
{
    const char *name = raw.format ? raw.format : format_names[raw.json ? FORMAT_JSON : FORMAT_TEXT];
    g_autoptr(GPtrArray) names = cli_format_names(command);
    if (!strings_contain(names, name)) {
        g_autofree char *hint = text_suggest(name, names);
        return error_set_code(error, ERROR_USAGE, "unknown format '%s'%s", name, hint);
    }
    while (!g_str_equal(format_names[cli->format], name))
        cli->format++;
    if (raw.json && cli->format != FORMAT_JSON)
        return error_set_code(error, ERROR_USAGE, "--json contradicts --format %s", name);
    return TRUE;
}

static void add_switches(Cli *cli, const char *option, char *const *names)
{
    for (; names && *names; names++) {
        g_ptr_array_add(cli->switches, g_strdup(*names));
        g_ptr_array_add(cli->defines,
                        g_strdup_printf("_%s_%s --%s-%s", option, *names, option, *names));
    }
}

static gboolean collect_defines(Cli *cli, GError **error)
{
    for (char **define = raw.defines; define && *define; define++) {
        if (!g_regex_match_simple("^%?[A-Za-z_]\\w*(\\([^)]*\\))?\\s+\\S", *define, 0, 0))
            return error_set_code(error, ERROR_USAGE, "--define takes 'NAME BODY', not '%s'",
                                  *define);
        g_ptr_array_add(cli->defines, g_strdup(*define + (**define == '%')));
    }
    add_switches(cli, "with", raw.with);
    add_switches(cli, "without", raw.without);
    return TRUE;
}

static gboolean enter_folders(GError **error)
{
    for (char **folder = raw.folders; folder && *folder; folder++)
        if (chdir(*folder) != 0)
            return error_set(error, "cannot enter '%s': %s", *folder, g_strerror(errno));
    return TRUE;
}

/* GOption leaves the first "--" in place when an argument after it starts with a dash. */
static char **arguments_of(char **argv)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    gboolean separated = FALSE;
    for (char **word = argv + 1; *word; word++) {
        if (!separated && g_str_equal(*word, "--"))
            separated = TRUE;
        else
            g_strv_builder_add(arguments, *word);
    }
    return g_strv_builder_end(arguments);
}

static void explain_option_error(const GArray *entries, GError *failure, GError **error)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = 0; i < entries->len; i++)
        g_ptr_array_add(names,
                        g_strconcat("--", g_array_index(entries, GOptionEntry, i).long_name, NULL));
    const char *typed = strstr(failure->message, "--");
    const char *nearest =
        typed && failure->code == G_OPTION_ERROR_UNKNOWN_OPTION ? text_nearest(typed, names) : NULL;
    failure->message[0] = g_ascii_tolower(failure->message[0]);
    if (nearest)
        error_set_code(error, ERROR_USAGE, "%s; did you mean '%s'?", failure->message, nearest);
    else
        error_set_code(error, ERROR_USAGE, "%s", failure->message);
}

gboolean cli_parse(const Command *command, Cli *cli, char *const *argv, GError **error)
{
    g_autoptr(GArray) entries = cli_option_entries(command, cli);
    const GOptionEntry other_help = {"help-all", '?', 0, FLAG, &cli->wants_help};
    g_array_append_val(entries, other_help);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, &g_array_index(entries, GOptionEntry, 0), NULL);

    cli->defines = strings_new();
    cli->switches = strings_new();
    cli->jobs = (int)g_get_num_processors();
    g_auto(GStrv) words = short_options_detach(argv, entries, error);
    if (!words)
        return FALSE;
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse_strv(context, &words, &failure)) {
        explain_option_error(entries, failure, error);
        return FALSE;
    }
    if (cli->wants_help)
        return TRUE;
    output_init(raw.verbose);
    cli->args = arguments_of(words);
    if (!command->arguments && cli->args[0])
        return error_set_code(error, ERROR_USAGE, "unexpected argument '%s'", cli->args[0]);
    if (cli->jobs < 1)
        return error_set_code(error, ERROR_USAGE, "--jobs takes a number from 1");
    return choose_format(command, cli, error) && collect_defines(cli, error) &&
           enter_folders(error);
}

void cli_clear(Cli *cli)
{
    char **lists[] = {cli->typed,         cli->args,           cli->filter.distros,
                      cli->filter.arches, cli->filter.mpis,    cli->filter.compilers,
                      cli->repos,         cli->filter.variants};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        g_strfreev(lists[i]);
    char *texts[] = {cli->release, cli->env, cli->prjconf, cli->api, cli->project};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_pointer(&cli->defines, g_ptr_array_unref);
    g_clear_pointer(&cli->switches, g_ptr_array_unref);
    g_clear_pointer(&cli->workspace, workspace_free);
}
