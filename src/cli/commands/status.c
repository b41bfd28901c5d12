#include "report/status.h"
#include "cli/obs.h"

static gboolean watch;
static int timeout;

static const GOptionEntry entries[] = {
    {"watch", 'w', 0, G_OPTION_ARG_NONE, &watch,
     "Wait until every build has ended and is published"},
    {"timeout", 0, 0, G_OPTION_ARG_INT, &timeout,
     "With --watch, give up after this long, with exit status 2 (default: never)", "SECONDS"},
    {NULL},
};

static ExitStatus run(Cli *cli, GError **error)
{
    if (timeout < 0 || (timeout && !watch)) {
        error_set_code(error, ERROR_USAGE, "--timeout takes a number of seconds, with --watch");
        return EXIT_TROUBLE;
    }
    ObsProject project = {0};
    g_autoptr(ObsClient) client = cli_obs_open(cli, OBS_ACCESS_PUBLIC_WILL_DO, &project, error);
    g_autoptr(GPtrArray) cells = client ? cli_select_cells(cli, error) : NULL;
    g_autoptr(ProjectStatus) status = cells ? cli_obs_status(cli, &project, cells, error) : NULL;
    if (!status || (watch && !project_status_watch(status, timeout, status_report_change, error)) ||
        !project_status_read_logs(status, error))
        return EXIT_TROUBLE;
    gboolean fails = project_status_count(status, BUILD_FAILED) > 0;
    if (cli->format != FORMAT_HTML)
        status_report_print(status, cli->format);
    else if (!page_print(status_report_to_page(status), cli->workspace, fails, error))
        return EXIT_TROUBLE;
    if (watch && !status->is_settled)
        error_set(error, "the builds have not ended after %d s", timeout);
    return fails ? EXIT_PROBLEMS : EXIT_FINE;
}

const Command command_status = {
    .name = "status",
    .arguments = "[PACKAGE...]",
    .summary = "Show the build results on OBS",
    .details = "The exit status is 1 when a build has failed, is unresolvable or broken, or is "
               "missing or disabled on the server. Builds that have not ended do not count, so a "
               "script should give --watch.",
    .examples = "# See how far the builds are\n"
                "ohpcgen status --project home:me:hpc\n"
                "# Wait up to two hours for one package\n"
                "ohpcgen status gsl --watch --timeout 7200\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_JUNIT) | FORMAT_BIT(FORMAT_MARKDOWN) |
               FORMAT_BIT(FORMAT_HTML),
    .options = entries,
    .run = run,
};
