#include "report/snapshot.h"
#include "cli/environment.h"
#include "util/file.h"

static char *folder;
static char **also;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
     "Write to this folder (default: snapshots/ENV in the workspace)", "DIR"},
    {"also", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &also,
     "Also keep what this dependency reaches. May be repeated", "DEP"},
    {NULL},
};

static char *choose_folder(const Workspace *workspace, const Environment *environment,
                           GError **error)
{
    if (folder && *folder)
        return g_strdup(folder);
    if (!folder && !workspace->is_catalogue && file_name_is_plain(environment->name))
        return g_build_filename(workspace->root, "snapshots", environment->name, NULL);
    error_set_code(error, ERROR_USAGE, "say where the snapshot goes, with -o DIR");
    return NULL;
}

static ExitStatus run(Cli *cli, GError **error)
{
    g_autoptr(Environment) environment = cli_environment_new(cli, NULL, error);
    g_autofree char *path = environment ? choose_folder(cli->workspace, environment, error) : NULL;
    g_autoptr(GPtrArray) cells = path ? cli_select_cells(cli, error) : NULL;
    if (!cells)
        return EXIT_TROUBLE;
    const CellOptions cell_options = cli_cell_options(cli, environment);
    g_autoptr(GArray) counts = environment_snapshot(cells, also, &cell_options, path, error);
    if (!counts) {
        cli_environment_hint(cli, error);
        return EXIT_TROUBLE;
    }
    snapshot_report_print(path, environment, counts, cli->format);
    return EXIT_FINE;
}

const Command command_snapshot = {
    .name = "snapshot",
    .summary = "Store what the repositories offer, to check against later",
    .details = "It keeps the part of the repositories' metadata that the workspace can reach, as a "
               "folder of sorted text. You can commit the folder, compare it with 'ohpcgen drift', "
               "and check against it offline with --env DIR. A later check says so when it needs "
               "more than the folder holds.",
    .examples = "# Store today's state, and check against it later\n"
                "ohpcgen snapshot -o snapshots/january\n"
                "ohpcgen check --env snapshots/january\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE |
                     OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options = options,
    .run = run,
};
