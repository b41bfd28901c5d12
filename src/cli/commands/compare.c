#include "report/compare.h"
#include "changed/revision.h"
#include "cli/environment.h"

#include <string.h>

/* Each side has a workspace of its own, since both packages may have one name. */
typedef struct {
    Cli cli;
    char *args[2];
    Workspace *today;
    Revision *revision;
    Environment *environment;
    GPtrArray *cells;
} Chosen;

static void chosen_clear(Chosen *chosen)
{
    g_clear_pointer(&chosen->cells, g_ptr_array_unref);
    g_clear_pointer(&chosen->environment, environment_free);
    g_clear_pointer(&chosen->revision, revision_free);
    g_clear_pointer(&chosen->today, workspace_free);
    g_free(chosen->args[0]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chosen, chosen_clear)

/* Where its revision starts, or else its end. */
static const char *find_revision(const char *typed)
{
    return g_file_test(typed, G_FILE_TEST_EXISTS) ? typed + strlen(typed) : strchrnul(typed, '@');
}

static gboolean go_back(Chosen *chosen, const char *name, GError **error)
{
    chosen->revision = revision_export(chosen->today, name, chosen->cli.release, error);
    if (!chosen->revision)
        return FALSE;
    chosen->cli.workspace = chosen->revision->workspace;
    g_autofree char *package = g_steal_pointer(&chosen->args[0]);
    chosen->args[0] = revision_locate(chosen->revision, chosen->today, package, error);
    return chosen->args[0] != NULL;
}

static gboolean choose(Chosen *chosen, const Cli *cli, const char *typed, GError **error)
{
    const char *revision = find_revision(typed);
    chosen->cli = *cli;
    chosen->cli.args = chosen->args;
    chosen->args[0] = g_strndup(typed, revision - typed);
    chosen->cli.workspace = chosen->today = workspace_open(".", cli->release, error);
    return chosen->today && (!*revision || go_back(chosen, revision + 1, error)) &&
           (chosen->cells = cli_select_cells(&chosen->cli, error)) &&
           cli_open_environment_if_given(&chosen->cli, chosen->cells, &chosen->environment, error);
}

static ExitStatus run(Cli *cli, GError **error)
{
    guint count = g_strv_length(cli->args);
    if (count != 2 && (count != 1 || !*find_revision(*cli->args))) {
        error_set_code(error, ERROR_USAGE,
                       "compare takes two packages, or one as PACKAGE@REVISION");
        return EXIT_TROUBLE;
    }
    const char *first = cli->args[0];
    g_autofree char *second =
        count == 2 ? g_strdup(cli->args[1]) : g_strndup(first, find_revision(first) - first);
    g_auto(Chosen) a = {0};
    g_auto(Chosen) b = {0};
    if (!choose(&a, cli, first, error) || !choose(&b, cli, second, error))
        return EXIT_TROUBLE;
    const Side one = {cli_cell_options(&a.cli, a.environment), a.cells};
    const Side other = {cli_cell_options(&b.cli, b.environment), b.cells};
    g_autoptr(SpecComparison) comparison = compare_sides(&one, &other, error);
    if (!comparison || !spec_comparison_try_switches(comparison, &one, &other, error))
        return EXIT_TROUBLE;
    if (!comparison->cells->len) {
        error_set(error, "both packages exclude every chosen cell");
        return EXIT_TROUBLE;
    }
    compare_report_print(comparison, first, second, cli->format);
    return spec_comparison_agrees(comparison) ? EXIT_FINE : EXIT_PROBLEMS;
}

const Command command_compare = {
    .name = "compare",
    .arguments = "PACKAGE[@REVISION] [PACKAGE[@REVISION]]",
    .summary = "Show how two packages, or two revisions of one, differ",
    .details = "Each PACKAGE is a description or a spec. They are compared as rpm reads them for "
               "each distro, architecture, compiler and MPI. The exit status is 1 when they "
               "differ, or when something could not be compared. Reading a spec runs the shell "
               "commands and Lua in its macros.",
    .examples = "# See what your edits change, against the git branch main\n"
                "ohpcgen compare gsl@main\n"
                "# Compare a spec with the description that was made from it\n"
                "ohpcgen compare old/wave.spec specs/wave.yaml\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE |
                     OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .run = run,
};
