#include "evaluate/shell.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "util/file.h"
#include "util/process.h"

static const char *memory_folder;
static void (*announce_command)(const char *command);

void shell_take_over(const char *memory, void (*announce)(const char *command))
{
    memory_folder = memory;
    announce_command = announce;
}

static FILE *library_popen(const char *command, const char *mode)
{
    FILE *(*original)(const char *, const char *) = dlsym(RTLD_NEXT, "popen");
    return original(command, mode);
}

static FILE *open_bash(const char *command, const char *mode)
{
    g_autofree char *quoted = g_shell_quote(command);
    g_autofree char *line = g_strconcat("exec bash --posix -c ", quoted, " sh", NULL);
    return library_popen(line, mode);
}

/* Filters that take no file name, so that their output follows from the command's text. */
static gboolean is_filter(const char *stage)
{
    stage += strspn(stage, " \t");
    return g_str_has_prefix(stage, "tr ") ||
           ((g_str_has_prefix(stage, "cut -") || g_str_has_prefix(stage, "head -")) &&
            !strchr(stage, '/'));
}

static gboolean is_pure(const char *command)
{
    if (!g_str_has_prefix(command, "echo ") || strpbrk(command, "$`<>;&()*?~\\\n"))
        return FALSE;
    /* A pattern can match nothing in the current folder, which is empty. */
    if (strchr(command, '[') && strchr(command, '/'))
        return FALSE;
    for (const char *pipe = strchr(command, '|'); pipe; pipe = strchr(pipe + 1, '|'))
        if (!is_filter(pipe + 1))
            return FALSE;
    return TRUE;
}

/* Only a quiet success is kept, so that each cell gets a failure's messages. */
static void remember(const char *command, const char *path)
{
    g_autoptr(ProcessResult) result =
        process_check(ARGV("bash", "--posix", "-c", command, "sh"), NULL, NULL);
    if (result && !*result->err)
        file_write(path, result->out, (gssize)result->out_size, NULL);
}

static FILE *open_remembered(const char *command)
{
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA1, command, -1);
    g_autofree char *path = g_build_filename(memory_folder, key, NULL);
    if (access(path, F_OK) != 0)
        remember(command, path);
    FILE *remembered = fopen(path, "re");
    return remembered ? remembered : open_bash(command, "r");
}

/* The caller's pclose() suits a plain file too: in glibc it is fclose(). */
FILE *popen(const char *command, const char *modes)
{
    if (!memory_folder)
        return library_popen(command, modes);
    if (g_str_equal(modes, "r") && is_pure(command))
        return open_remembered(command);
    announce_command(command);
    return open_bash(command, modes);
}
