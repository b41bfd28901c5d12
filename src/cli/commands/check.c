#include "cli/environment.h"
#include "cli/watch.h"
#include "report/gate.h"

static char *changed;
static char *install_env;
static gboolean sources;
static gboolean strict;
static gboolean watch;

static const GOptionEntry options[] = {
    {"sources", 0, 0, G_OPTION_ARG_NONE, &sources,
     "Download the sources that are not at hand, so that %prep and the patches can be tried", NULL},
    {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Fail on lint's warnings too", NULL},
    {"watch", 'w', 0, G_OPTION_ARG_NONE, &watch,
     "Check again whenever a file of the workspace is saved, and show what has changed, until "
     "Ctrl-C",
     NULL},
    {"changed", 0, 0, G_OPTION_ARG_FILENAME, &changed,
     "Fail only on problems that this git revision does not have too", "REV"},
    {"install-env", 0, 0, G_OPTION_ARG_FILENAME, &install_env,
     "Try to install the results in this environment (default: the one that they are built in)",
     "ENV"},
    {NULL},
};

static ExitStatus check_once(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    g_autoptr(Revision) revision =
        cells && changed
            ? revision_open(cli->workspace, changed, cli->release, &cli->filter, cells, error)
            : NULL;
    g_autoptr(Environment) environment =
        *error ? NULL : cli_environment_open(cli, NULL, cells, error);
    g_autoptr(Environment) for_install =
        environment && install_env ? cli_environment_open(cli, install_env, cells, error) : NULL;
    if (*error)
        return EXIT_TROUBLE;
    const EnvironmentOptions build = cli_environment_options(cli, NULL);
    const EnvironmentOptions install = cli_environment_options(cli, install_env);
    const GateOptions settings = {cli_cell_options(cli, environment),
                                  cli_lint_options(cli, sources),
                                  for_install,
                                  revision,
                                  &build,
                                  install_env ? &install : NULL};
    g_autoptr(Gate) gate = gate_run(cells, &settings, error);
    if (!gate)
        return EXIT_TROUBLE;
    const GPtrArray *findings = gate->lint->findings->all;
    gboolean fails =
        gate_has_errors(gate) || (strict && finding_list_count(findings, SEVERITY_WARNING));
    if (cli->format == FORMAT_HTML)
        page_print(gate_report_to_page(gate, changed, for_install), cli->workspace, fails, error);
    else
        gate_report_print(gate, cli->format, changed);
    return fails ? EXIT_PROBLEMS : EXIT_FINE;
}

static ExitStatus run(Cli *cli, GError **error)
{
    return watch ? cli_watch(cli, check_once, error) : check_once(cli, error);
}

const Command command_check = {
    .name = "check",
    .arguments = "[PACKAGE...]",
    .summary = "Find what will fail, as far as that shows without building",
    .details =
        "It runs lint and check-repos in one pass, and looks into the sources that are at hand. "
        "Each cell gets one status. A cell is one package for one distro, architecture, compiler "
        "and MPI. Reading a spec runs the shell commands and Lua in its macros.",
    .examples = "# Check every package\n"
                "ohpcgen check\n"
                "# Check one package on one distro, against made-up repositories, offline\n"
                "ohpcgen check gsl --distro alma9 --env sample\n"
                "# In CI, fail only on what is new since the branch main\n"
                "ohpcgen check --changed main --format github\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE |
                     OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_JUNIT) | FORMAT_BIT(FORMAT_MARKDOWN) |
               FORMAT_BIT(FORMAT_GITHUB) | FORMAT_BIT(FORMAT_HTML),
    .options = options,
    .run = run,
};
