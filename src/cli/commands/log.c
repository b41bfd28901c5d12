#include <stdio.h>
#include <string.h>

#include "cli/obs_options.h"
#include "report/output.h"
#include "util/file.h"
#include "util/progress.h"
#include "util/text.h"

#define CHUNK (4 * MIB)
#define PAUSE (G_USEC_PER_SEC / 2)
#define MOST_CHOICES 8

static gboolean follow;

static const GOptionEntry entries[] = {
    {"follow", 'f', 0, G_OPTION_ARG_NONE, &follow, "Wait for the build, and print it as it runs"},
    {NULL},
};

typedef struct {
    const ObsProject *project;
    ObsBuild build;
    gint64 offset;
    GString *unfinished; /* a line is held back until its end, so that no character is split */
} Reader;

static void print_lines(Reader *reader, gboolean is_last)
{
    GString *text = reader->unfinished;
    const char *end = memrchr(text->str, '\n', text->len);
    gsize size = is_last || text->len > CHUNK ? text->len : end ? (gsize)(end + 1 - text->str) : 0;
    g_autofree char *valid = g_utf8_make_valid(text->str, (gssize)size);
    g_autofree char *lines = text_replace(valid, "\r\n", "\n");
    output_print("%s", lines);
    fflush(stdout);
    g_string_erase(text, 0, (gssize)size);
}

static gboolean print_news(Reader *reader, GError **error)
{
    for (gsize size = 1; size && !ferror(stdout); reader->offset += (gint64)size) {
        g_autoptr(GBytes) chunk =
            obs_get_log(reader->project, &reader->build, reader->offset, CHUNK, error);
        if (!chunk)
            return FALSE;
        const char *data = g_bytes_get_data(chunk, &size);
        g_string_append_len(reader->unfinished, size ? data : "", (gssize)size);
        print_lines(reader, FALSE);
    }
    return TRUE;
}

/* Returns the build's last code. */
static char *follow_build(Reader *reader, GError **error)
{
    for (;; g_usleep(PAUSE)) {
        g_autofree char *code = obs_get_build_code(reader->project, &reader->build, error);
        if (!code || !obs_status_is_pending(&(ObsStatus){code}))
            return g_steal_pointer(&code);
        /* Before it starts, the log on the server is that of the build before. */
        if (!g_str_equal(code, "building")) {
            progress_show("%s is %s", reader->build.package, code);
            continue;
        }
        /* A worker may not answer for a build that it is just starting or handing in. */
        g_autoptr(GError) failure = NULL;
        if (!print_news(reader, &failure) && failure->domain != OBS_ERROR) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
    }
}

/* A cell that is unresolvable or outdated for now has a build to come. */
static gboolean await_turn(ProjectStatus *status, const CellBuild *build, GError **error)
{
    while (build->outcome == BUILD_PENDING && !g_str_equal(build->status, "building")) {
        progress_show("%s is %s", build->name, build->status);
        if (!project_status_await_change(status, error))
            return FALSE;
    }
    return TRUE;
}

static const CellBuild *only_one(const ProjectStatus *status, const char *code)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (guint i = 0; i < status->builds->len; i++) {
        const CellBuild *build = status->builds->pdata[i];
        if (!code || g_str_equal(build->status, code))
            g_ptr_array_add(found, (gpointer)build);
    }
    return found->len == 1 ? found->pdata[0] : NULL;
}

static const CellBuild *choose_build(const ProjectStatus *status, GError **error)
{
    const char *likely = follow ? "building" : "failed";
    const CellBuild *build = only_one(status, NULL);
    if (!build && (build = only_one(status, likely)))
        g_message("%s on %s/%s is the only one that is %s", build->name,
                  build->cell->target.distro->name, build->cell->target.arch, likely);
    if (build)
        return build;
    g_autoptr(GString) choices = g_string_new(NULL);
    for (guint i = 0; i < MIN(status->builds->len, MOST_CHOICES); i++) {
        const CellBuild *choice = status->builds->pdata[i];
        g_autofree char *arguments = cli_cell_arguments(choice->cell);
        g_string_append_printf(choices, "\n  ohpcgen log %s  # %s", arguments, choice->status);
    }
    error_set(error, "that is %u builds; name one:%s%s", status->builds->len, choices->str,
              status->builds->len > MOST_CHOICES ? "\n  ..." : "");
    return NULL;
}

static ExitStatus print_log(const ObsProject *project, const CellBuild *build, GError **error)
{
    g_autoptr(GString) unfinished = g_string_new(NULL);
    Reader reader = {project, cell_build_address(build), 0, unfinished};
    gboolean is_there = !g_str_equal(build->status, "missing");
    g_autofree char *code =
        follow && is_there ? follow_build(&reader, error) : g_strdup(build->status);
    if (!code)
        return EXIT_TROUBLE;
    gboolean has_log = print_news(&reader, error) || !g_error_matches(*error, OBS_ERROR, 404);
    print_lines(&reader, TRUE);
    if (!has_log) {
        g_clear_error(error);
        output_aside("error: %s has no log on %s/%s: it is %s\n", build->name,
                     reader.build.repository, reader.build.arch, code);
    } else if (!*error &&
               !g_strv_contains((const char *[]){"succeeded", "failed", "building", NULL}, code)) {
        g_message("%s is %s now; that log is of its last build", build->name, code);
    }
    if (follow && !g_str_equal(code, "succeeded"))
        return EXIT_PROBLEMS;
    return has_log ? EXIT_FINE : EXIT_TROUBLE;
}

static ExitStatus run(Cli *cli, GError **error)
{
    ObsProject project = {0};
    g_autoptr(ObsClient) client = cli_obs_open(cli, OBS_ACCESS_PUBLIC_WILL_DO, &project, error);
    g_autoptr(GPtrArray) cells = client ? cli_select_cells(cli, error) : NULL;
    g_autoptr(ProjectStatus) status = cells ? cli_obs_status(cli, &project, cells, error) : NULL;
    const CellBuild *build = status ? choose_build(status, error) : NULL;
    if (!build || (follow && !await_turn(status, build, error)))
        return EXIT_TROUBLE;
    return print_log(&project, build, error);
}

const Command command_log = {
    .name = "log",
    .arguments = "[PACKAGE]",
    .summary = "Print or follow one build's log on OBS",
    .details = "Narrow the matrix to one cell. Among several, the only one that has failed is "
               "taken,\nor with --follow the only one that is building.\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_OBS,
    .options = entries,
    .run = run,
};
