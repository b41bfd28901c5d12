#include "report/bump.h"
#include "cli/environment.h"

static BumpRequest request;

static const GOptionEntry options[] = {
    {"from", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.from,
     "Take FILE for the first source; repeat it for the next ones", "FILE"},
    {"commit", 0, 0, G_OPTION_ARG_FILENAME, &request.commit, "The first source's new commit", "ID"},
    {"date", 0, 0, G_OPTION_ARG_FILENAME, &request.date, "The date of that commit", "DATE"},
    {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &request.dry_run,
     "Report, and leave the description as it is", NULL},
    {NULL},
};

static ExitStatus run(Cli *cli, GError **error)
{
    if (g_strv_length(cli->args) != 2) {
        error_set_code(error, ERROR_USAGE, "bump takes a package and a version");
        return EXIT_TROUBLE;
    }
    request.version = cli->args[1];
    request.offline = cli->offline;
    g_autoptr(Bump) bump = cli_get_workspace(cli, error)
                               ? bump_prepare(cli->workspace, cli->args[0], &request, error)
                               : NULL;
    if (!bump)
        return EXIT_TROUBLE;
    const CellOptions cell_options = cli_cell_options(cli, NULL);
    g_autoptr(GError) failure = NULL;
    g_autoptr(Dependents) dependents =
        dependents_find(bump->package, bump->changed, &cell_options, &failure);
    /* A mistake in some other package is no reason to hold this one back. */
    if (!dependents)
        g_warning("cannot tell what this means for other packages:\n%s", failure->message);
    if (!request.dry_run && !bump_save(bump, error))
        return EXIT_TROUBLE;
    bump_report_print(bump, dependents, cli->format);
    return bump_has_patch_trouble(bump) || !dependents || dependents->broken->len ? EXIT_PROBLEMS
                                                                                  : EXIT_FINE;
}

const Command command_bump = {
    .name = "bump",
    .arguments = "PACKAGE VERSION",
    .summary = "Move a description to another version",
    .details = "Exit status 1 means that the description was edited, but that a patch or another\n"
               "package needs attention. With status 2 it is untouched.",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_CACHE | OPTIONS_DEFINE,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options = options,
    .run = run,
};
