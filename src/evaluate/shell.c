#include "evaluate/shell.h"

#include <dlfcn.h>
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <sys/wait.h>

/* A shell exits with this plus the signal that ended its last command. */
#define SIGNAL_STATUS 128

static const ShellWatcher *shell_watcher;

void shell_take_over(const ShellWatcher *watcher)
{
    shell_watcher = watcher;
}

FILE *popen(const char *command, const char *modes)
{
    FILE *(*library_popen)(const char *, const char *) = dlsym(RTLD_NEXT, "popen");
    if (!shell_watcher)
        return library_popen(command, modes);
    shell_watcher->before(command);
    g_autofree char *quoted = g_shell_quote(command);
    g_autofree char *line = g_strconcat("exec bash --posix -c ", quoted, " sh", NULL);
    FILE *stream = library_popen(line, modes);
    if (!stream)
        shell_watcher->not_started(errno);
    return stream;
}

int pclose(FILE *stream)
{
    int (*library_pclose)(FILE *) = dlsym(RTLD_NEXT, "pclose");
    int status = library_pclose(stream);
    int signal_number =
        WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - SIGNAL_STATUS;
    if (shell_watcher && status > 0 && signal_number > 0 && signal_number < SIGRTMIN &&
        signal_number != SIGPIPE)
        shell_watcher->killed(signal_number);
    return status;
}
