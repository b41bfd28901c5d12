#include "report/resolve.h"
#include "cli/environment.h"
#include "util/file.h"

#define ROOTS_MAX_BYTES (64 * MIB)

static RootQuery query;
static char *roots_file;
static char *why;

static gboolean check_usage(const Cli *cli, GError **error)
{
    const MatrixFilter *filter = &cli->filter;
    const char *mistake = NULL;
    if (!roots_file == !*cli->args)
        mistake = "give either dependencies or --roots FILE";
    else if (roots_file && why)
        mistake = "--why explains one root, so it does not go with --roots";
    else if ((roots_file || query.install) && (query.subpackages || query.prerequires))
        mistake = "--subpackage and --prereq describe one build, so they go with neither --roots "
                  "nor --install";
    else if (filter->compilers || filter->mpis || filter->variants)
        mistake = "a root has no compiler, MPI or variant; use 'check-repos' for a package's cells";
    return !mistake || error_set_code(error, ERROR_USAGE, "%s", mistake);
}

/* Where nothing is typed, the matrix's first distro and architecture. */
static gboolean choose_target(Cli *cli, Target *target, GError **error)
{
    g_auto(Matrix) matrix = {0};
    if (!cli_get_workspace(cli, error) ||
        !matrix_narrow(cli->workspace, &cli->filter, &matrix, error))
        return FALSE;
    if (!matrix.distros->len || !matrix.arches->len ||
        (cli->filter.distros && matrix.distros->len > 1) ||
        (cli->filter.arches && matrix.arches->len > 1))
        return error_set_code(error, ERROR_USAGE,
                              "a root is for one distro and one architecture; name each in full, "
                              "as in --distro leap15.5 --arch x86_64");
    *target = (Target){matrix.distros->pdata[0], matrix.arches->pdata[0]};
    if (!cli->repos && !cli->filter.distros && matrix.distros->len > 1)
        g_message("this is for %s %s; --distro and --arch choose another", target->distro->name,
                  target->arch);
    return TRUE;
}

static Environment *open_environment(Cli *cli, const Target *target, GError **error)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Target));
    g_array_append_vals(targets, target, 1);
    g_autoptr(Environment) environment = cli_environment_new(cli, NULL, error);
    if (environment && environment_load(environment, targets, error))
        return g_steal_pointer(&environment);
    cli_environment_hint(cli, error);
    return NULL;
}

static ExitStatus run(Cli *cli, GError **error)
{
    Target target = {0};
    if (!check_usage(cli, error) || !choose_target(cli, &target, error))
        return EXIT_TROUBLE;
    g_autofree char *text = roots_file ? file_read_text(roots_file, ROOTS_MAX_BYTES, error) : NULL;
    g_autoptr(Environment) environment =
        text || !roots_file ? open_environment(cli, &target, error) : NULL;
    if (!environment)
        return EXIT_TROUBLE;
    query.environment = environment;
    query.platform = environment_get_platform(environment, target.distro, target.arch);
    g_autoptr(Roots) roots =
        text ? roots_resolve_lines(&query, text, error) : roots_resolve(&query, cli->args, error);
    if (!roots)
        return EXIT_TROUBLE;
    if (cli->format == FORMAT_JSON)
        roots_print_json(roots, why);
    else if (text)
        roots_print_lines(roots);
    else
        roots_print_one(roots, why, !cli->repos || cli->filter.distros);
    return roots->ok && (!why || roots_find(roots, why)) ? EXIT_FINE : EXIT_PROBLEMS;
}

const Command command_resolve = {
    .name = "resolve",
    .arguments = "DEP... | --roots FILE",
    .summary = "Show the build root that some dependencies lead to",
    .details =
        "A DEP is written as in a spec: gcc, 'cmake >= 3.20' or '(a or b)'. '!x' forbids x, and "
        "after --, -x ignores it. Only published packages count, and not those of the workspace. "
        "It works on one distro and architecture, by default the first in the workspace's matrix.",
    .examples = "# List what OBS would install for a BuildRequires\n"
                "ohpcgen resolve zlib-devel --distro alma9 --arch x86_64\n"
                "# Ask why a package is among them\n"
                "ohpcgen resolve zlib-devel --why zlib\n",
    .option_groups =
        OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options =
        (const GOptionEntry[]){
            {"roots", 0, 0, G_OPTION_ARG_FILENAME, &roots_file,
             "Resolve each line of FILE, which has a label and then dependencies, with tabs "
             "between them. FILE may have 64 MiB",
             "FILE"},
            {"why", 0, 0, G_OPTION_ARG_FILENAME, &why,
             "Show only the chain that leads to PKG, or to the package that provides it", "PKG"},
            {"subpackage", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &query.subpackages,
             "Name a package that this build makes, which matters to the project config's Keep "
             "lines. May be repeated",
             "NAME"},
            {"prereq", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &query.prerequires,
             "Name a Requires(pre) or Requires(post) of this build. May be repeated", "DEP"},
            {"install", 0, 0, G_OPTION_ARG_NONE, &query.install,
             "Install them on an empty system as dnf or zypper would, and make no build root",
             NULL},
            {NULL},
        },
    .run = run,
};
