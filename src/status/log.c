#include "status/log.h"

#include <string.h>

#include "util/error.h"
#include "util/file.h"
#include "util/progress.h"
#include "util/text.h"

#define CHUNK (4 * MIB)
#define PAUSE (G_USEC_PER_SEC / 2)
#define MOST_CHOICES 8

typedef struct {
    const ObsProject *project;
    ObsBuild build;
    gint64 offset;
    GString *unfinished; /* a line is held back until its end, so that no character is split */
    LogPrinter print;
    gboolean is_unwanted;
} Reader;

static void print_lines(Reader *reader, gboolean is_last)
{
    GString *text = reader->unfinished;
    const char *end = memrchr(text->str, '\n', text->len);
    gsize size = is_last || text->len > CHUNK ? text->len : end ? (gsize)(end + 1 - text->str) : 0;
    g_autofree char *valid = g_utf8_make_valid(text->str, (gssize)size);
    g_autofree char *lines = text_replace(valid, "\r\n", "\n");
    reader->is_unwanted |= !reader->print(lines);
    g_string_erase(text, 0, (gssize)size);
}

static gboolean print_news(Reader *reader, GError **error)
{
    for (gsize size = 1; size && !reader->is_unwanted; reader->offset += (gint64)size) {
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

static const CellBuild *choose_build(const ProjectStatus *status, gboolean follow, GError **error)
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
        g_autofree char *arguments = cell_arguments(choice->cell);
        g_string_append_printf(choices, "\n  ohpcgen log %s  # %s", arguments, choice->status);
    }
    error_set(error, "that is %u builds; name one:%s%s", status->builds->len, choices->str,
              status->builds->len > MOST_CHOICES ? "\n  ..." : "");
    return NULL;
}

gboolean build_log_read(ProjectStatus *status, gboolean follow, LogPrinter print, BuildLog *log,
                        GError **error)
{
    const CellBuild *build = choose_build(status, follow, error);
    if (!build || (follow && !await_turn(status, build, error)))
        return FALSE;
    g_autoptr(GString) unfinished = g_string_new(NULL);
    Reader reader = {status->project, cell_build_address(build), 0, unfinished, print};
    gboolean is_there = !g_str_equal(build->status, "missing");
    g_autofree char *code =
        follow && is_there ? follow_build(&reader, error) : g_strdup(build->status);
    if (!code)
        return FALSE;
    *log = (BuildLog){build, g_intern_string(code), print_news(&reader, error)};
    print_lines(&reader, TRUE);
    if (g_error_matches(*error, OBS_ERROR, 404))
        g_clear_error(error);
    return !*error;
}
