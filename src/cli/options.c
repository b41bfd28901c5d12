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
        g_autofree char *help = g_strconcat("Print the result as one of: ", list, NULL);
        GOptionEntry format = {"format", 0, 0, TEXT, &raw.format, g_intern_string(help), "FORMAT"};
        g_array_append_val(entries, format);
    }
}

GArray *cli_option_entries(const Command *command, Cli *cli)
{
    MatrixFilter *filter = &cli->filter;
    const struct {
        unsigned group;
        GOptionEntry entry;
    } shared[] = {
        {OPTIONS_MATRIX,
         {"distro", 0, 0, TEXTS, &filter->distros, "Only this distro: leap15.5, el9", "DISTRO"}},
        {OPTIONS_MATRIX, {"arch", 0, 0, TEXTS, &filter->arches, "Only this architecture", "ARCH"}},
        {OPTIONS_MATRIX,
         {"compiler", 0, 0, TEXTS, &filter->compilers, "Only this compiler family", "FAMILY"}},
        {OPTIONS_MATRIX, {"mpi", 0, 0, TEXTS, &filter->mpis, "Only this MPI family", "FAMILY"}},
        {OPTIONS_MATRIX, {"variant", 0, 0, TEXTS, &filter->variants, "Only this variant", "NAME"}},
        {OPTIONS_ENVIRONMENT, {"env", 0, 0, TEXT, &cli->env, "Use this environment", "ENV"}},
        {OPTIONS_ENVIRONMENT,
         {"repo", 0, 0, TEXTS, &cli->repos, "Use these repositories, in path order", "URL|PATH"}},
        {OPTIONS_ENVIRONMENT,
         {"prjconf", 0, 0, TEXT, &cli->prjconf, "Use this OBS project config", "FILE"}},
        {OPTIONS_OBS, {"api", 'A', 0, TEXT, &cli->api, "The OBS API, or an oscrc alias", "URL"}},
        {OPTIONS_OBS, {"project", 0, 0, TEXT, &cli->project, "The OBS project", "PROJECT"}},
        {OPTIONS_DEFINE,
         {"define", 'D', 0, TEXTS, &raw.defines, "Define an rpm macro", "'NAME BODY'"}},
        {OPTIONS_DEFINE, {"with", 0, 0, TEXTS, &raw.with, "Turn a switch on", "SWITCH"}},
        {OPTIONS_DEFINE, {"without", 0, 0, TEXTS, &raw.without, "Turn a switch off", "SWITCH"}},
        {OPTIONS_CACHE, {"offline", 0, 0, FLAG, &cli->offline, "Use only what is cached", NULL}},
        {OPTIONS_CACHE, {"no-cache", 0, 0, FLAG, &cli->no_cache, "Use nothing cached", NULL}},
        {OPTIONS_CACHE,
         {"jobs", 'j', 0, G_OPTION_ARG_INT, &cli->jobs, "Work on N cores (default: all)", "N"}},
        {OPTIONS_WORKSPACE,
         {"release", 0, 0, TEXT, &cli->release, "In an OpenHPC checkout, that release", "VERSION"}},
        {0, {"directory", 'C', 0, TEXTS, &raw.folders, "Run as if started in DIR", "DIR"}},
        {0, {"verbose", 'v', 0, FLAG, &raw.verbose, "Show requests and commands", NULL}},
    };
    GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (const GOptionEntry *own = command->options; own && own->long_name; own++)
        g_array_append_vals(entries, own, 1);
    add_format_entries(entries, command);
    for (gsize i = 0; i < G_N_ELEMENTS(shared); i++)
        if (!shared[i].group || shared[i].group & command->option_groups)
            g_array_append_val(entries, shared[i].entry);
    return entries;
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

/* GOption's own printing would turn its ellipsis into a question mark. */
static void print_help(const char *text)
{
    g_autofree char *plain = text_replace(text, "\u2026", "...");
    output_print("%s", plain);
}

gboolean cli_parse(const Command *command, Cli *cli, char *const *argv, GError **error)
{
    g_autofree char *program = g_strconcat("ohpcgen ", command->name, NULL);
    g_set_prgname(program);
    g_set_print_handler(print_help);
    g_autoptr(GArray) entries = cli_option_entries(command, cli);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->details);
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
