#include "changed/changed.h"
#include "cli/environment.h"
#include "report/check.h"

static char *changed;
static char *install_env;

static const GOptionEntry options[] = {
    {"changed", 0, 0, G_OPTION_ARG_FILENAME, &changed,
     "Fail only on problems that this git revision does not have too", "REV"},
    {"install-env", 0, 0, G_OPTION_ARG_FILENAME, &install_env,
     "Try to install the results in this environment (default: the one that they are built in)",
     "ENV"},
    {NULL},
};

static gboolean discount_known(const Cli *cli, const Revision *revision, CheckReport *report,
                               const CellOptions *cell_options, guint *failing, GError **error)
{
    const EnvironmentOptions build = cli_environment_options(cli, NULL);
    const EnvironmentOptions install = cli_environment_options(cli, install_env);
    return revision_discount_problems(revision, report, cell_options, &build,
                                      install_env ? &install : NULL, failing, error);
}

static ExitStatus run(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    if (!cells)
        return EXIT_TROUBLE;
    g_autoptr(Revision) revision =
        changed ? revision_open(cli->workspace, changed, cli->release, &cli->filter, cells, error)
                : NULL;
    if (changed && !revision)
        return EXIT_TROUBLE;
    g_autoptr(Environment) environment = cli_environment_open(cli, NULL, cells, error);
    if (!environment)
        return EXIT_TROUBLE;
    g_autoptr(Environment) for_install =
        install_env ? cli_environment_open(cli, install_env, cells, error) : NULL;
    if (install_env && !for_install)
        return EXIT_TROUBLE;

    const CellOptions cell_options = cli_cell_options(cli, environment);
    g_autoptr(CheckReport) report = check_cells(cells, &cell_options, for_install, error);
    if (!report)
        return EXIT_TROUBLE;
    guint failing = check_report_count_failed(report, CELL_UNKNOWN);
    if (revision && !discount_known(cli, revision, report, &cell_options, &failing, error))
        return EXIT_TROUBLE;
    const char *title = "ohpcgen check-repos";
    if (cli->format == FORMAT_HTML)
        page_print(check_report_to_page(report, title, changed, for_install), cli->workspace,
                   failing > 0, error);
    else
        check_report_print(report, cli->format, title);
    return failing ? EXIT_PROBLEMS : EXIT_FINE;
}

const Command command_check_repos = {
    .name = "check-repos",
    .arguments = "[PACKAGE...]",
    .summary = "Tell whether all dependencies can be met, to build and to run",
    .details =
        "For each cell, it chooses the packages of the build root as OBS would, and then tries to "
        "install the result. A cell is one package for one distro, architecture, compiler and MPI. "
        "Every package of the workspace counts as about to be built, whether you name it or not. "
        "Reading a spec runs the shell commands and Lua in its macros.",
    .examples = "# Check one package on every release of Leap 15\n"
                "ohpcgen check-repos gsl --distro leap15\n"
                "# See whether what is built with updates installs without them\n"
                "ohpcgen check-repos --env sample-updates --install-env sample\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE |
                     OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_JUNIT) | FORMAT_BIT(FORMAT_MARKDOWN) |
               FORMAT_BIT(FORMAT_HTML),
    .options = options,
    .run = run,
};
