#include "evaluate/shell.h"

#include <dlfcn.h>
#include <glib.h>
#include <stdio.h>

static void (*announce_command)(const char *command);

void shell_take_over(void (*announce)(const char *command))
{
    announce_command = announce;
}

FILE *popen(const char *command, const char *modes)
{
    FILE *(*library_popen)(const char *, const char *) = dlsym(RTLD_NEXT, "popen");
    if (!announce_command)
        return library_popen(command, modes);
    announce_command(command);
    g_autofree char *quoted = g_shell_quote(command);
    g_autofree char *line = g_strconcat("exec bash --posix -c ", quoted, " sh", NULL);
    return library_popen(line, modes);
}
