#include <unistd.h>

#include "build/obs_build.h"
#include "build/shell.h"
#include "cli/environment.h"
#include "report/build.h"

#define DEFAULT_OUTPUT "rpms"
#define DEFAULT_TEST_SECONDS 600

static struct {
    char *output;
    char *work;
    gboolean clean;
    gboolean deps;
    gboolean force;
    int parallel;
    gboolean shell;
    char *resume;
    gboolean srpm;
    gboolean install;
    char *install_with;
    gboolean nodeps;
    char **ignored_rules;
    gboolean no_tests;
    int test_seconds;
    char **mirrors;
} flags = {.parallel = 1, .test_seconds = DEFAULT_TEST_SECONDS};

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &flags.output,
     "Keep RPMs, logs and reports in DIR (default: " DEFAULT_OUTPUT ")", "DIR"},
    {"clean", 0, 0, G_OPTION_ARG_NONE, &flags.clean, "Build and test in fresh roots, as OBS does",
     NULL},
    {"deps", 0, 0, G_OPTION_ARG_NONE, &flags.deps,
     "Also build the workspace's packages that these use, unless a repository has them", NULL},
    {"force", 0, 0, G_OPTION_ARG_NONE, &flags.force, "Build even what has not changed", NULL},
    {"parallel", 0, 0, G_OPTION_ARG_INT, &flags.parallel,
     "Run up to N independent builds side by side (default: 1)", "N"},
    {"shell", 0, 0, G_OPTION_ARG_NONE, &flags.shell,
     "Open a shell in the tree of a build that failed", NULL},
    {"resume", 0, 0, G_OPTION_ARG_FILENAME, &flags.resume,
     "Go on with a failed build in its tree, from the phase build, install or files", "PHASE"},
    {"srpm", 0, 0, G_OPTION_ARG_NONE, &flags.srpm, "Make only source RPMs", NULL},
    {"install", 0, 0, G_OPTION_ARG_NONE, &flags.install,
     "Install the results on this machine with rpm --upgrade, and run their tests. That needs "
     "root, and replaces other versions",
     NULL},
    {"install-with", 0, 0, G_OPTION_ARG_FILENAME, &flags.install_with,
     "Install with this command, such as 'sudo dnf install -y'. The paths of the RPMs follow it",
     "COMMAND"},
    {"nodeps", 0, 0, G_OPTION_ARG_NONE, &flags.nodeps,
     "Let neither rpmbuild nor rpm check dependencies", NULL},
    {"ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.ignored_rules,
     "Leave out the findings of this rule of verify. May be repeated", "RULE"},
    {"no-tests", 0, 0, G_OPTION_ARG_NONE, &flags.no_tests, "Do not run the tests", NULL},
    {"test-timeout", 0, 0, G_OPTION_ARG_INT, &flags.test_seconds,
     "End a test after this long (default: " G_STRINGIFY(DEFAULT_TEST_SECONDS) ")", "SECONDS"},
    {"work", 0, 0, G_OPTION_ARG_FILENAME, &flags.work,
     "Build under DIR, whose path cannot hold blanks, and leave the trees there (default: $TMPDIR; "
     "with --clean, /var/tmp where that is not set)",
     "DIR"},
    {"mirror", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.mirrors,
     "Look there first for each source, under its file name. May be repeated", "URL|DIR"},
    {NULL},
};

static ResumePhase resume_phase(void)
{
    static const char *const names[] = {
        [RESUME_BUILD] = "build", [RESUME_INSTALL] = "install", [RESUME_FILES] = "files"};
    for (ResumePhase phase = RESUME_BUILD; flags.resume && phase <= RESUME_FILES; phase++)
        if (g_str_equal(flags.resume + (*flags.resume == '%'), names[phase]))
            return phase;
    return RESUME_NONE;
}

static const char *find_misused_flag(void)
{
    if (flags.clean && (flags.srpm || flags.install || flags.install_with || flags.nodeps))
        return "--clean installs in roots of its own, and takes none of --install, --install-with, "
               "--nodeps and --srpm";
    if (flags.srpm && (flags.install || flags.install_with))
        return "--srpm makes nothing to install";
    if (flags.resume && !resume_phase())
        return "--resume takes build, install or files";
    if (flags.resume && (flags.srpm || flags.deps))
        return "--resume goes on with cells that failed, and takes neither --deps nor --srpm";
    if (flags.test_seconds < 1)
        return "--test-timeout takes a number from 1";
    return flags.parallel < 1 ? "--parallel takes a number from 1" : NULL;
}

static gboolean check_flags(char ***install_command, GError **error)
{
    const char *misuse = find_misused_flag();
    if (misuse)
        return error_set_code(error, ERROR_USAGE, "%s", misuse);
    if (flags.install_with && !g_shell_parse_argv(flags.install_with, NULL, install_command, NULL))
        return error_set_code(error, ERROR_USAGE,
                              "--install-with takes a command, such as 'sudo dnf install -y'");
    g_autofree char *installer =
        flags.install_with ? g_find_program_in_path(**install_command) : NULL;
    if (flags.install_with && !installer)
        return error_set(error, "cannot find '%s', for --install-with", **install_command);
    if (flags.install && !flags.install_with && geteuid() != 0)
        return error_set(error, "only root can run rpm to install; as another user, give "
                                "--install-with 'sudo dnf install -y' or the like");
    return verify_check_rule_names(flags.ignored_rules, error) &&
           (!flags.clean || obs_build_check_host(error));
}

/* On the host, only --deps has a use for repositories, and goes without unless some are named. */
static gboolean open_environment(Cli *cli, const GPtrArray *cells, Environment **environment,
                                 GError **error)
{
    if (!flags.clean)
        return cli_open_environment_if_given(cli, cells, environment, error);
    *environment = cli_environment_new(cli, NULL, error);
    if (*environment && (*environment)->is_snapshot)
        return error_set(error,
                         "'%s' is a snapshot, which holds no RPMs to make a root of; choose "
                         "repositories with --env or --repo",
                         (*environment)->name);
    return *environment != NULL;
}

static ExitStatus build(Cli *cli, const GPtrArray *cells, const Host *host, char **install_command,
                        const char *output, GError **error)
{
    g_autoptr(Environment) environment = NULL;
    if (!open_environment(cli, cells, &environment, error))
        return EXIT_TROUBLE;
    g_autofree char *work = flags.work ? g_canonicalize_filename(flags.work, NULL) : NULL;
    const BuildOptions settings = {
        .cell_options = cli_cell_options(cli, environment),
        .rpmbuild = {host, cli->workspace->targets, cli->defines, flags.srpm, flags.nodeps,
                     cli->jobs, resume_phase()},
        .fetch = {cli->offline, cli->no_cache, flags.mirrors},
        .output = output,
        .work = work,
        .clean = flags.clean,
        .with_used = flags.deps,
        .force = flags.force,
        .at_once = (guint)flags.parallel,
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
    g_autofree char *output = g_canonicalize_filename(flags.output ?: DEFAULT_OUTPUT, NULL);
    if (flags.shell) {
        g_autoptr(GPtrArray) candidates = cli_select_cells(cli, error);
        if (candidates)
            build_shell_open(candidates, output, error);
        return EXIT_TROUBLE;
    }
    g_autoptr(Host) host = host_detect(cli->workspace->targets, error);
    if (!host || !host_narrow_matrix(host, flags.srpm, flags.clean, &cli->filter, error))
        return EXIT_TROUBLE;
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    if (!cells || (!flags.srpm && !host_can_build(host, cells, flags.clean, error)))
        return EXIT_TROUBLE;
    return build(cli, cells, host, install_command, output, error);
}

const Command command_build = {
    .name = "build",
    .arguments = "[PACKAGE...]",
    .summary = "Build RPMs on this machine, in dependency order",
    .details = "With --clean, each build gets a fresh root as on OBS, for any distro; that needs "
               "obs-build and root. Without it, rpmbuild runs on this machine, for this machine's "
               "distro, and nothing is installed unless you ask. A build whose inputs have not "
               "changed is not repeated. -j sets the jobs of each make.",
    .examples = "# Build a package and what it uses, each in a fresh root\n"
                "ohpcgen build gsl --clean --deps --distro alma9 --compiler gnu14\n"
                "# Make source RPMs, for mock or COPR\n"
                "ohpcgen build gsl --srpm --distro alma9\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE |
                     OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_JUNIT) | FORMAT_BIT(FORMAT_MARKDOWN),
    .options = options,
    .run = run,
};
