#include "build/log.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "rpmtext/build_log.h"
#include "util/error.h"
#include "util/file.h"
#include "util/text.h"

void logged_run_clear(LoggedRun *run)
{
    g_clear_pointer(&run->excerpt, g_free);
}

LoggedRun logged_run_steal(LoggedRun *run)
{
    LoggedRun copy = *run;
    run->excerpt = NULL;
    return copy;
}

gboolean log_append(const char *path, const char *line, GError **error)
{
    FILE *file = fopen(path, "ae");
    gboolean written = file && fprintf(file, "%s\n", line) >= 0;
    if (!file || fclose(file) != 0 || !written)
        return error_set(error, "cannot write '%s': %s", path, g_strerror(errno));
    return TRUE;
}

LoggedCommand *logged_command_new(const char *const *argv)
{
    LoggedCommand *command = g_new0(LoggedCommand, 1);
    command->argv = g_strdupv((char **)argv);
    return command;
}

void logged_command_free(LoggedCommand *command)
{
    g_clear_pointer(&command->process, process_free);
    g_strfreev(command->argv);
    g_free(command->folder);
    g_free(command->input);
    g_free(command->test);
    logged_run_clear(&command->run);
    g_free(command);
}

gboolean logged_command_start(LoggedCommand *command, const char *log, GError **error)
{
    const char *const *argv = (const char *const *)command->argv;
    g_autofree char *typed = process_quote(argv);
    g_autofree char *heading = command->test
                                   ? g_strconcat("# test: ", command->test, "\n$ ", typed, NULL)
                                   : g_strconcat("$ ", typed, NULL);
    if (!log_append(log, heading, error))
        return FALSE;
    struct stat before = {0};
    stat(log, &before);
    command->log_start = (gsize)before.st_size;
    command->started = g_get_monotonic_time();
    command->options.folder = command->folder;
    command->options.input = command->input;
    command->options.log = log;
    command->process = process_start(argv, &command->options, error);
    return command->process != NULL;
}

static char *read_excerpt(const char *path, gsize start)
{
    g_autoptr(GBytes) log = file_map(path, NULL);
    gsize size = log ? g_bytes_get_size(log) : 0;
    if (start >= size)
        return g_strdup("");
    g_autoptr(GPtrArray) lines =
        build_log_excerpt((const char *)g_bytes_get_data(log, NULL) + start, size - start);
    return strings_join(lines, "\n");
}

gboolean logged_command_wait(LoggedCommand *command, GError **error)
{
    g_autoptr(ProcessResult) result = process_wait(command->process, error);
    g_clear_pointer(&command->process, process_free);
    if (!result)
        return FALSE;
    const char *log = command->options.log;
    LoggedRun *run = &command->run;
    *run = (LoggedRun){result->status, result->timed_out,
                       (double)(g_get_monotonic_time() - command->started) / G_USEC_PER_SEC,
                       result->status ? read_excerpt(log, command->log_start) : NULL};
    g_autofree char *ending =
        g_strdup_printf("[%s %d after %.1f s]\n", run->timed_out ? "timed out, status" : "status",
                        run->status, run->seconds);
    return log_append(log, ending, error);
}

char *logged_command_find(const LoggedCommand *command, const char *pattern)
{
    g_autoptr(GBytes) log = file_map(command->options.log, NULL);
    gsize size = log ? g_bytes_get_size(log) : 0;
    if (command->log_start >= size)
        return NULL;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(regex, (const char *)g_bytes_get_data(log, NULL) + command->log_start,
                            (gssize)(size - command->log_start), 0, 0, &match, NULL))
        return NULL;
    g_autofree char *found = g_match_info_fetch(match, 0);
    return g_utf8_make_valid(found, -1);
}
