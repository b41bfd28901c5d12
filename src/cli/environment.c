#include "cli/environment.h"

#include <string.h>

#include "util/process.h"

EnvironmentOptions cli_environment_options(const Cli *cli, const char *name)
{
    return (EnvironmentOptions){
        .name = name ? name : cli->env,
        .repos = name ? NULL : cli->repos,
        .prjconf = name ? NULL : cli->prjconf,
        .offline = cli->offline,
        .no_cache = cli->no_cache,
        .jobs = cli->jobs,
        .api = cli->api,
        .project = cli->project,
    };
}

Environment *cli_environment_new(Cli *cli, const char *name, GError **error)
{
    const Workspace *workspace = cli_get_workspace(cli, error);
    const EnvironmentOptions options = cli_environment_options(cli, name);
    return workspace ? environment_new(workspace, &options, error) : NULL;
}

Environment *cli_environment_open(Cli *cli, const char *name, const GPtrArray *cells,
                                  GError **error)
{
    g_autoptr(Environment) environment = cli_environment_new(cli, name, error);
    if (environment && environment_load_cells(environment, cells, error))
        return g_steal_pointer(&environment);
    if (!name)
        cli_environment_hint(cli, error);
    return NULL;
}

static char *command_with_sample(const Cli *cli)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    char **word = cli->typed;
    for (; *word && !g_str_equal(*word, "--"); word++) {
        if (g_str_equal(*word, "--env") && word[1])
            word++;
        else if (!g_str_has_prefix(*word, "--env="))
            g_ptr_array_add(words, *word);
    }
    g_ptr_array_add(words, "--env");
    g_ptr_array_add(words, "sample");
    for (; *word; word++)
        g_ptr_array_add(words, *word);
    g_ptr_array_add(words, NULL);
    return process_quote((const char *const *)words->pdata);
}

void cli_environment_hint(const Cli *cli, GError **error)
{
    static const char hint[] = "with no network, --offline uses what is cached, and this command "
                               "uses made-up sample data:";
    if (!error || !g_error_matches(*error, OHPCGEN_ERROR, ERROR_NETWORK) || cli->repos ||
        strstr((*error)->message, hint))
        return;
    g_autofree char *command = command_with_sample(cli);
    g_autofree char *message = (*error)->message;
    (*error)->message = g_strdup_printf("%s\n%s\n  %s", message, hint, command);
}

CellOptions cli_cell_options(const Cli *cli, Environment *environment)
{
    return (CellOptions){.workspace = cli->workspace,
                         .environment = environment,
                         .defines = cli->defines,
                         .jobs = cli->jobs,
                         .no_cache = cli->no_cache};
}

gboolean cli_open_environment_if_given(Cli *cli, const GPtrArray *cells, Environment **environment,
                                       GError **error)
{
    if (!cli->env && !cli->repos && !cli->prjconf)
        return TRUE;
    *environment = cli_environment_open(cli, NULL, cells, error);
    return *environment != NULL;
}

LintOptions cli_lint_options(const Cli *cli, gboolean fetches_sources)
{
    const MatrixFilter *filter = &cli->filter;
    gboolean is_narrowed = filter->distros || filter->arches || filter->compilers || filter->mpis ||
                           filter->variants || cli->defines->len || cli->release;
    return (LintOptions){.is_whole_matrix = !is_narrowed,
                         .is_whole_workspace = !*cli->args,
                         .fetches_sources = fetches_sources,
                         .fetch = {.offline = cli->offline}};
}
