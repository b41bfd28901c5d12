#include "build/log.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "util/error.h"
#include "util/file.h"
#include "util/text.h"

#define TAIL_BYTES (256 * KIB)
#define TAIL_LINES 12
#define LINE_CHARACTERS 300

void logged_run_clear(LoggedRun *run)
{
    g_clear_pointer(&run->tail, g_free);
}

gboolean log_append(const char *path, const char *line, GError **error)
{
    FILE *file = fopen(path, "ae");
    gboolean written = file && fprintf(file, "%s\n", line) >= 0;
    if (!file || fclose(file) != 0 || !written)
        return error_set(error, "cannot write '%s': %s", path, g_strerror(errno));
    return TRUE;
}

static GStrv read_last_lines(const char *path, gsize start)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    gsize size = file ? g_mapped_file_get_length(file) : 0;
    start = MAX(start, size - MIN(size, TAIL_BYTES));
    g_autofree char *text =
        start < size
            ? g_utf8_make_valid(g_mapped_file_get_contents(file) + start, (gssize)(size - start))
            : g_strdup("");
    return g_strsplit(text, "\n", -1);
}

/* The last lines, and before them the first error, which a parallel make or a long list buries. */
static char *read_tail(const char *path, gsize start)
{
    g_auto(GStrv) lines = read_last_lines(path, start);
    g_autoptr(GPtrArray) kept = strings_new();
    /* From these on, rpmbuild repeats itself. */
    for (char **line = lines; *line && !g_str_has_prefix(*line, "RPM build "); line++)
        if (*g_strchomp(*line))
            g_ptr_array_add(
                kept, g_utf8_substring(*line, 0, MIN(g_utf8_strlen(*line, -1), LINE_CHARACTERS)));
    guint dropped = kept->len - MIN(kept->len, TAIL_LINES);
    g_autofree char *first_error = NULL;
    for (guint i = 0; i < dropped && !first_error; i++)
        if (g_regex_match_simple("^(\\S+:\\d+:(\\d+:)? (fatal )?)?error: ", kept->pdata[i], 0, 0))
            first_error = g_strconcat(kept->pdata[i], "\n...", NULL);
    g_ptr_array_remove_range(kept, 0, dropped);
    if (first_error)
        g_ptr_array_insert(kept, 0, g_steal_pointer(&first_error));
    return strings_join(kept, "\n");
}

gboolean log_run(const char *const *argv, const ProcessOptions *options, LoggedRun *run,
                 GError **error)
{
    g_autofree char *command = process_quote(argv);
    g_autofree char *heading = g_strconcat("$ ", command, NULL);
    struct stat before = {0};
    if (!log_append(options->log, heading, error))
        return FALSE;
    stat(options->log, &before);
    gint64 started = g_get_monotonic_time();
    g_autoptr(ProcessResult) result = process_run(argv, options, error);
    if (!result)
        return FALSE;
    *run = (LoggedRun){result->status, result->timed_out,
                       (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC,
                       result->status ? read_tail(options->log, (gsize)before.st_size) : NULL};
    g_autofree char *ending =
        g_strdup_printf("[%s %d after %.1f s]\n", run->timed_out ? "timed out, status" : "status",
                        run->status, run->seconds);
    return log_append(options->log, ending, error);
}
