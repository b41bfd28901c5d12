#include "report/verify.h"
#include "cli/environment.h"
#include "report/output.h"
#include "util/file.h"
#include "util/text.h"

static VerifyOptions options;
static char **distros;
static gboolean strict;
static gboolean list_rules;
static int unpack_limit = VERIFY_UNPACK_LIMIT / MIB;

static gboolean check_usage(const Cli *cli, GError **error)
{
    if (!cli->args[0])
        return error_set_code(error, ERROR_USAGE, "name the RPMs to verify");
    if (unpack_limit < 1)
        return error_set_code(error, ERROR_USAGE, "--unpack-limit takes a number from 1");
    if (options.build_root && (options.build_root[0] != '/' || !options.build_root[1]))
        return error_set_code(error, ERROR_USAGE, "--build-root takes a folder's absolute path");
    return TRUE;
}

/* Only an environment that is asked for: without one, verify needs no workspace and no network. */
static gboolean choose_environment(Cli *cli, Environment **environment, GError **error)
{
    const MatrixFilter *filter = &cli->filter;
    if (!cli->env && !cli->repos)
        return !filter->distros ||
               error_set_code(error, ERROR_USAGE, "--distro goes with --env or --repo");
    g_auto(Matrix) matrix = {0};
    if (!(*environment = cli_environment_new(cli, NULL, error)) ||
        !matrix_narrow(cli->workspace, filter, &matrix, error))
        return FALSE;
    if (!matrix.distros->len || !matrix.arches->len ||
        (matrix.distros->len > 1 && (filter->distros || !cli->repos)))
        return error_set_code(error, ERROR_USAGE,
                              "name the one distro that the RPMs are for, as in --distro leap15.5");
    options.environment = *environment;
    options.distro = matrix.distros->pdata[0];
    options.arch = matrix.arches->pdata[0];
    return TRUE;
}

static ExitStatus run(Cli *cli, GError **error)
{
    if (list_rules) {
        verify_rules_print(cli->format);
        return EXIT_FINE;
    }
    g_autoptr(Environment) environment = NULL;
    cli->filter.distros = g_steal_pointer(&distros);
    if (!check_usage(cli, error) || !choose_environment(cli, &environment, error))
        return EXIT_TROUBLE;
    g_autoptr(GPtrArray) paths = strings_new();
    for (char **path = cli->args; *path; path++)
        strings_add_once(paths, *path);
    options.fetching = (RepositoryOptions){cli->offline, cli->no_cache, cli->jobs};
    options.unpack_limit = unpack_limit * MIB;
    g_autoptr(Verification) verification = verify_rpms(paths, &options, error);
    if (!verification)
        return EXIT_TROUBLE;
    if (!verification->packages->len) {
        error_set(error, "only source RPMs were given; name the RPMs that are built from them");
        return EXIT_TROUBLE;
    }
    if (cli->format == FORMAT_JSON)
        output_json(verification_to_json(verification));
    else
        verification_print(verification);
    return verification->errors || (strict && verification->warnings) ? EXIT_PROBLEMS : EXIT_FINE;
}

const Command command_verify = {
    .name = "verify",
    .arguments = "RPM...",
    .summary = "Check that the modules in built RPMs will work",
    .details = "Nothing is installed or run. RPMs that are named together are judged together, so "
               "give a package's subpackages, and its dependencies if you have them. With --env or "
               "--repo, the packages there count too. The text shows 20 findings for each rule and "
               "package; --json shows all.",
    .examples = "# Check an RPM\n"
                "ohpcgen verify gsl-gnu14-ohpc-2.9-1.x86_64.rpm\n"
                "# Also see what it breaks for the users of the published one\n"
                "ohpcgen verify gsl-gnu14-ohpc-2.9-1.x86_64.rpm --previous www/alma9\n",
    .option_groups = OPTIONS_ENVIRONMENT | OPTIONS_CACHE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options =
        (const GOptionEntry[]){
            {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Fail on warnings too", NULL},
            {"ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.ignored_rules,
             "Leave out the findings of this rule. May be repeated", "RULE"},
            {"rules", 0, 0, G_OPTION_ARG_NONE, &list_rules, "List the rules", NULL},
            {"previous", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.previous,
             "Compare with the earlier release in this RPM, folder or repository. May be repeated",
             "RPM|DIR|URL"},
            {"distro", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &distros,
             "Say which distro of --env the RPMs are for", "DISTRO"},
            {"build-root", 0, 0, G_OPTION_ARG_FILENAME, &options.build_root,
             "Also look for traces of this build root. Those that rpm usually takes are known",
             "DIR"},
            {"unpack-limit", 0, 0, G_OPTION_ARG_INT, &unpack_limit,
             "Refuse an RPM that unpacks to more than this (default: 65536)", "MIB"},
            {NULL},
        },
    .run = run,
};
