#include <unistd.h>

#include "cli/environment.h"
#include "report/build.h"

#define DEFAULT_OUTPUT "rpms"
#define DEFAULT_TEST_SECONDS 600

static struct {
    char *output;
    char *work;
    gboolean srpm;
    gboolean install;
    char *install_with;
    gboolean nodeps;
    char **ignored_rules;
    gboolean no_tests;
    int test_seconds;
    char **mirrors;
} flags = {.test_seconds = DEFAULT_TEST_SECONDS};

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &flags.output,
     "Keep RPMs, logs and reports in DIR (default: " DEFAULT_OUTPUT ")", "DIR"},
    {"srpm", 0, 0, G_OPTION_ARG_NONE, &flags.srpm, "Make source RPMs, for mock or COPR", NULL},
    {"install", 0, 0, G_OPTION_ARG_NONE, &flags.install,
     "Install what is built on this machine, and run its tests", NULL},
    {"install-with", 0, 0, G_OPTION_ARG_FILENAME, &flags.install_with,
     "The same, with this command in place of rpm", "COMMAND"},
    {"nodeps", 0, 0, G_OPTION_ARG_NONE, &flags.nodeps,
     "Let neither rpmbuild nor rpm check dependencies", NULL},
    {"ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.ignored_rules,
     "Leave out the findings of this rule of verify", "RULE"},
    {"no-tests", 0, 0, G_OPTION_ARG_NONE, &flags.no_tests, "Do not run the tests", NULL},
    {"test-timeout", 0, 0, G_OPTION_ARG_INT, &flags.test_seconds,
     "End a test after this long (default: " G_STRINGIFY(DEFAULT_TEST_SECONDS) ")", "SECONDS"},
    {"work", 0, 0, G_OPTION_ARG_FILENAME, &flags.work, "Build under DIR, and leave the trees there",
     "DIR"},
    {"mirror", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.mirrors, "Look for sources here first",
     "URL|DIR"},
    {NULL},
};

static gboolean check_flags(char ***install_command, GError **error)
{
    if (flags.install_with && !g_shell_parse_argv(flags.install_with, NULL, install_command, NULL))
        return error_set_code(error, ERROR_USAGE,
                              "--install-with takes a command, such as 'sudo dnf install -y'");
    g_autofree char *installer =
        flags.install_with ? g_find_program_in_path(**install_command) : NULL;
    if (flags.install_with && !installer)
        return error_set(error, "cannot find '%s', for --install-with", **install_command);
    if (flags.srpm && (flags.install || flags.install_with))
        return error_set_code(error, ERROR_USAGE, "--srpm makes nothing to install");
    if (flags.test_seconds < 1)
        return error_set_code(error, ERROR_USAGE, "--test-timeout takes a number from 1");
    if (flags.install && !flags.install_with && geteuid() != 0)
        return error_set(error, "only root can run rpm to install; as another user, give "
                                "--install-with 'sudo dnf install -y' or the like");
    return verify_check_rule_names(flags.ignored_rules, error);
}

static ExitStatus build(Cli *cli, const GPtrArray *cells, const Host *host, char **install_command,
                        GError **error)
{
    g_autofree char *output = g_canonicalize_filename(flags.output ?: DEFAULT_OUTPUT, NULL);
    g_autofree char *work = flags.work ? g_canonicalize_filename(flags.work, NULL) : NULL;
    const BuildOptions settings = {
        .cell_options = cli_cell_options(cli, NULL),
        .rpmbuild = {host, cli->workspace->targets, cli->defines, flags.srpm, flags.nodeps,
                     cli->jobs},
        .fetch = {cli->offline, cli->no_cache, flags.mirrors},
        .output = output,
        .work = work,
        .install = flags.install || install_command,
        .install_command = install_command,
        .ignored_rules = flags.ignored_rules,
        .no_tests = flags.no_tests,
        .test_seconds = (guint)flags.test_seconds,
        .on_built = build_report_cell,
    };
    build_report_remove(output);
    g_autoptr(BuildReport) report = build_cells(cells, &settings, error);
    if (!report)
        return EXIT_TROUBLE;
    build_report_print(report, &settings, cli->format);
    if (!build_report_save(report, &settings, error))
        return EXIT_TROUBLE;
    for (guint i = 0; i < report->cells->len; i++)
        if (build_status_is_failure(((const BuiltCell *)report->cells->pdata[i])->status))
            return EXIT_PROBLEMS;
    return EXIT_FINE;
}

static ExitStatus run(Cli *cli, GError **error)
{
    g_auto(GStrv) install_command = NULL;
    if (!check_flags(&install_command, error) || !cli_get_workspace(cli, error))
        return EXIT_TROUBLE;
    g_autoptr(Host) host = host_detect(cli->workspace->targets, error);
    if (!host || !host_narrow_matrix(host, flags.srpm, &cli->filter, error))
        return EXIT_TROUBLE;
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    if (!cells || (!flags.srpm && !host_can_build(host, cells, error)))
        return EXIT_TROUBLE;
    return build(cli, cells, host, install_command, error);
}

const Command command_build = {
    .name = "build",
    .arguments = "[PACKAGE...]",
    .summary = "Build RPMs on this machine, in dependency order",
    .details = "The distro and the architecture are this machine's unless given. Nothing is "
               "installed without\n--install or --install-with.",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_CACHE | OPTIONS_DEFINE,
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_JUNIT) | FORMAT_BIT(FORMAT_MARKDOWN),
    .options = options,
    .run = run,
};
