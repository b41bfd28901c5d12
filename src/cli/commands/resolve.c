#include <string.h>

#include "report/check.h"
#include "cli/environment_options.h"
#include "report/output.h"
#include "report/resolve_lines.h"
#include "report/resolve.h"
#include "util/file.h"
#include "util/text.h"

#define ROOTS_MAX_BYTES (64 * MIB)

static struct {
    char *roots;
    char *why;
    char **subpackages;
    char **prerequires;
    gboolean install;
} options;

static const char *failure_word(void)
{
    return options.install ? "uninstallable" : "unresolvable";
}

static gboolean check_usage(const Cli *cli, GError **error)
{
    const MatrixFilter *filter = &cli->filter;
    const char *mistake = NULL;
    if (!options.roots == !*cli->args)
        mistake = "give either dependencies or --roots FILE";
    else if (options.roots && options.why)
        mistake = "--why explains one root, so it does not go with --roots";
    else if ((options.roots || options.install) && (options.subpackages || options.prerequires))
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

static GPtrArray *list_dependencies(char **words)
{
    GPtrArray *dependencies = g_ptr_array_new();
    for (; words && *words; words++) {
        if (*g_strstrip(*words))
            g_ptr_array_add(dependencies, *words);
    }
    return dependencies;
}

/* A name beyond a snapshot leaves no verdict to give. */
static Resolution *resolve(Resolver *resolver, char **words, GError **error)
{
    g_autoptr(GPtrArray) dependencies = list_dependencies(words);
    g_autoptr(GPtrArray) subpackages = list_dependencies(options.subpackages);
    g_autoptr(GPtrArray) prerequires = list_dependencies(options.prerequires);
    BuildRequest request = {dependencies, .subpackages = subpackages, .prerequires = prerequires};
    g_autoptr(Resolution) resolution =
        options.install ? resolver_install_dependencies(resolver, dependencies, error)
        : options.roots ? resolver_expand(resolver, dependencies, error)
                        : resolver_build_root(resolver, &request, error);
    const Problem *first =
        resolution && resolution->problems->len ? resolution->problems->pdata[0] : NULL;
    if (first && first->kind == PROBLEM_OUTSIDE_SNAPSHOT) {
        error_set(error, "%s; use the environment that it was taken from", first->message);
        return NULL;
    }
    return g_steal_pointer(&resolution);
}

static void print_json(const Environment *environment, const Platform *platform, json_t *roots)
{
    output_json(json_pack("{so ss ss ss sO}", "environment", environment_to_json(environment),
                          "distro", platform->distro->name, "arch", platform->arch, "rules",
                          platform->uses_solver || options.install ? "solver" : "obs", "roots",
                          roots));
}

static ExitStatus resolve_lines(const Cli *cli, const Environment *environment,
                                const Platform *platform, Resolver *resolver, char *text,
                                GError **error)
{
    ExitStatus status = EXIT_FINE;
    g_autoptr(json_t) roots = json_array();
    g_autoptr(RootLines) lines = root_lines_new();
    for (char *line = NULL; (line = strsep(&text, "\n"));) {
        if (!*g_strchomp(line))
            continue;
        g_auto(GStrv) fields = g_strsplit(line, "\t", -1);
        g_autoptr(Resolution) resolution = resolve(resolver, fields + 1, error);
        if (!resolution)
            return EXIT_TROUBLE;
        status = resolution->ok ? status : EXIT_PROBLEMS;
        if (cli->format == FORMAT_JSON)
            json_array_append_new(roots, resolve_to_json(fields[0], resolution, failure_word()));
        else
            root_lines_add(lines, fields[0], resolution, failure_word());
    }
    if (cli->format == FORMAT_JSON)
        print_json(environment, platform, roots);
    else
        root_lines_print(lines);
    return status;
}

static ExitStatus resolve_roots(const Cli *cli, const Environment *environment,
                                const Platform *platform, char *text, GError **error)
{
    /* No config is an empty one here: each tie fails, as on an OBS that was given none. */
    g_autoptr(ProjectConfig) empty = project_config_parse("", "", platform->arch, NULL, error);
    Platform strict = *platform;
    strict.project_config = strict.project_config ? strict.project_config : empty;
    g_autoptr(Resolver) resolver = platform_open_resolver(&strict, error);
    return resolver ? resolve_lines(cli, environment, platform, resolver, text, error)
                    : EXIT_TROUBLE;
}

static void report_absence(const Resolution *resolution)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < resolution->root->len; i++)
        g_ptr_array_add(names, g_array_index(resolution->root, RootEntry, i).binary->name);
    const char *nearest = text_nearest(options.why, names);
    output_print("'%s' is not in the root", options.why);
    output_print(nearest ? "; did you mean '%s'?\n" : "\n", nearest);
}

/* By its name, or else by something that it provides. */
static const RootEntry *find_subject(const Resolution *resolution)
{
    const Binary *provider = resolution_find_provider(resolution, options.why);
    return resolution_find(resolution, provider ? provider->name : options.why);
}

static ExitStatus resolve_one(const Cli *cli, const Environment *environment,
                              const Platform *platform, GError **error)
{
    g_autoptr(Resolver) resolver = platform_open_resolver(platform, error);
    g_autoptr(Resolution) resolution = resolver ? resolve(resolver, cli->args, error) : NULL;
    if (!resolution)
        return EXIT_TROUBLE;
    const RootEntry *subject = options.why ? find_subject(resolution) : NULL;
    ExitStatus status = resolution->ok && (subject || !options.why) ? EXIT_FINE : EXIT_PROBLEMS;
    if (cli->format == FORMAT_JSON) {
        json_t *root = resolve_to_json(NULL, resolution, failure_word());
        if (options.why)
            json_object_set_new(root, "why", resolve_why_to_json(resolution, subject));
        g_autoptr(json_t) roots = json_pack("[o]", root);
        print_json(environment, platform, roots);
        return status;
    }
    if (subject)
        resolve_print_why(resolution, subject);
    else if (options.why && resolution->ok)
        report_absence(resolution);
    else
        resolve_print_root(resolution);
    g_autofree char *heading = cli->repos && !cli->filter.distros
                                   ? g_strdup_printf("%s on %s", failure_word(), platform->arch)
                                   : g_strdup_printf("%s on %s %s", failure_word(),
                                                     platform->distro->name, platform->arch);
    resolve_print_problems(resolution, heading);
    return status;
}

static ExitStatus run(Cli *cli, GError **error)
{
    Target target = {0};
    if (!check_usage(cli, error) || !choose_target(cli, &target, error))
        return EXIT_TROUBLE;
    g_autofree char *roots =
        options.roots ? file_read_text(options.roots, ROOTS_MAX_BYTES, error) : NULL;
    g_autoptr(Environment) environment =
        roots || !options.roots ? open_environment(cli, &target, error) : NULL;
    if (!environment)
        return EXIT_TROUBLE;
    const Platform *platform = environment_get_platform(environment, target.distro, target.arch);
    return roots ? resolve_roots(cli, environment, platform, roots, error)
                 : resolve_one(cli, environment, platform, error);
}

const Command command_resolve = {
    .name = "resolve",
    .arguments = "DEP... | --roots FILE",
    .summary = "Show the build root for some dependencies",
    .details = "A DEP is written as in a spec: gcc, 'cmake >= 3.20', '(a or b)'. '!x' forbids x,\n"
               "and after --, -x ignores it. Only the environment's published packages count.",
    .option_groups =
        OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options =
        (const GOptionEntry[]){
            {"roots", 0, 0, G_OPTION_ARG_FILENAME, &options.roots,
             "Resolve each line of FILE: a label and dependencies, between tabs", "FILE"},
            {"why", 0, 0, G_OPTION_ARG_FILENAME, &options.why,
             "Show only how PKG comes into the root", "PKG"},
            {"subpackage", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.subpackages,
             "A package that the build makes, for Keep; may repeat", "NAME"},
            {"prereq", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.prerequires,
             "One of its Requires(pre) or Requires(post); may repeat", "DEP"},
            {"install", 0, 0, G_OPTION_ARG_NONE, &options.install,
             "Install them on an empty system, as dnf and zypper would", NULL},
            {NULL},
        },
    .run = run,
};
