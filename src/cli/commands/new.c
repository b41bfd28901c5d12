#include <string.h>

#include "cli/cli.h"
#include "new/description.h"
#include "report/output.h"
#include "util/file.h"
#include "util/paths.h"

static StarterRequest request;
static char *output_path;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output_path,
     "Write to FILE, or with - to standard output (default: NAME.yaml among the workspace's "
     "descriptions)",
     "FILE"},
    {"tag", 0, 0, G_OPTION_ARG_FILENAME, &request.tag,
     "Treat URL as a git repository, and take this tag", "TAG"},
    {"from", 0, 0, G_OPTION_ARG_FILENAME, &request.from, "Read FILE, and do not download URL",
     "FILE"},
    {"version", 0, 0, G_OPTION_ARG_FILENAME, &request.version,
     "Use this version (default: what the address or the archive tells)", "VERSION"},
    {"level", 0, 0, G_OPTION_ARG_FILENAME, &request.level,
     "Build it once (standalone), for each compiler (compiler), or for each compiler and MPI "
     "(mpi). The default is a guess from the sources",
     "LEVEL"},
    {"offline", 0, 0, G_OPTION_ARG_NONE, &request.offline,
     "Download nothing, and use only what is cached", NULL},
    {NULL},
};

static void list_unknowns(const char *path, const char *text)
{
    output_print("wrote %s; what is left to fill in:\n", path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (guint i = 0; lines[i]; i++)
        if (strstr(lines[i], "FIXME"))
            output_print("%s:%u: %s\n", path, i + 1, g_strchug(lines[i]));
}

static ExitStatus run(Cli *cli, GError **error)
{
    if (g_strv_length(cli->args) != 2) {
        error_set_code(error, ERROR_USAGE, "new takes a name and an address");
        return EXIT_TROUBLE;
    }
    request.name = cli->args[0];
    request.url = cli->args[1];
    const Workspace *workspace = cli_get_workspace(cli, error);
    if (!workspace)
        return EXIT_TROUBLE;
    gboolean to_stdout = g_strcmp0(output_path, "-") == 0;
    g_autofree char *usual = starter_path(workspace, request.name);
    g_autofree char *path = paths_shorten(output_path ? output_path : usual);
    if (!to_stdout &&
        !starter_check_path(workspace, output_path ? NULL : request.name, path, error))
        return EXIT_TROUBLE;
    g_autofree char *text = starter_render(workspace, &request, error);
    if (!text || (!to_stdout && !file_write(path, text, -1, error)))
        return EXIT_TROUBLE;
    if (to_stdout)
        output_print("%s", text);
    else
        list_unknowns(path, text);
    return EXIT_FINE;
}

const Command command_new = {
    .name = "new",
    .arguments = "NAME URL",
    .summary = "Start a description from a source archive",
    .details = "It downloads the archive at URL, and looks inside for the version, the license and "
               "the build system. What the archive does not tell is marked FIXME, which 'ohpcgen "
               "lint' reports.",
    .examples = "# Write specs/greet.yaml\n"
                "ohpcgen new greet https://example.org/greet-1.0.tar.gz\n"
                "# The same, with a tarball that you have already\n"
                "ohpcgen new greet https://example.org/greet-1.0.tar.gz --from greet.tar.gz\n",
    .option_groups = OPTIONS_WORKSPACE,
    .options = options,
    .run = run,
};
