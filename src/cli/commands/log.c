#include <stdio.h>

#include "cli/obs.h"
#include "report/output.h"
#include "report/status.h"
#include "rpmtext/build_log.h"

static gboolean follow;
static gboolean only_errors;
static GString *whole_log; /* with --errors */

static const GOptionEntry entries[] = {
    {"follow", 'f', 0, G_OPTION_ARG_NONE, &follow,
     "Wait for the build and print its log as it runs. The exit status is 1 unless it succeeds"},
    {"errors", 0, 0, G_OPTION_ARG_NONE, &only_errors, "Print only the lines that say why it failed",
     NULL},
    {NULL},
};

static gboolean print_lines(const char *lines)
{
    if (whole_log)
        g_string_append(whole_log, lines);
    else
        output_print("%s", lines);
    return fflush(stdout) == 0 && !ferror(stdout);
}

static ExitStatus run(Cli *cli, GError **error)
{
    ObsProject project = {0};
    g_autoptr(ObsClient) client = cli_obs_open(cli, OBS_ACCESS_PUBLIC_WILL_DO, &project, error);
    g_autoptr(GPtrArray) cells = client ? cli_select_cells(cli, error) : NULL;
    g_autoptr(ProjectStatus) status = cells ? cli_obs_status(cli, &project, cells, error) : NULL;
    BuildLog log = {0};
    g_autoptr(GString) gathered = only_errors ? g_string_new(NULL) : NULL;
    whole_log = gathered;
    if (!status || !build_log_read(status, follow, print_lines, &log, error))
        return EXIT_TROUBLE;
    g_autoptr(GPtrArray) causes = gathered ? build_log_excerpt(gathered->str, gathered->len) : NULL;
    for (guint i = 0; causes && i < causes->len; i++)
        output_print("%s\n", (const char *)causes->pdata[i]);
    status_report_log_end(&log);
    if (follow && !g_str_equal(log.code, "succeeded"))
        return EXIT_PROBLEMS;
    return log.exists ? EXIT_FINE : EXIT_TROUBLE;
}

const Command command_log = {
    .name = "log",
    .arguments = "[PACKAGE]",
    .summary = "Print or follow the log of one build on OBS",
    .details =
        "Choose the build with --distro, --arch, --compiler and --mpi. When several are left, it "
        "takes the only one that has failed, or with --follow the only one that is building.",
    .examples = "# See why the one failed build of gsl failed\n"
                "ohpcgen log gsl --errors\n"
                "# Watch one build\n"
                "ohpcgen log gsl --distro alma9 --arch x86_64 --compiler gnu14 --follow\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_OBS,
    .options = entries,
    .run = run,
};
