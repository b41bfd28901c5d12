/* A cell's log: each command that ran for it, and all that it wrote. */
#pragma once

#include "util/process.h"

typedef struct {
    int status;
    gboolean timed_out;
    double seconds;
    char *excerpt; /* after a failure, the lines that say why; else NULL */
} LoggedRun;

void logged_run_clear(LoggedRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LoggedRun, logged_run_clear)
/* A copy that has taken over the excerpt. */
LoggedRun logged_run_steal(LoggedRun *run);

typedef struct {
    char **argv;
    char *folder; /* to run in; this and the next two may be NULL */
    char *input;
    char *test;             /* the name of the test that it is */
    ProcessOptions options; /* for the rest */

    Process *process; /* while it runs */
    gint64 started;
    gsize log_start;
    LoggedRun run;
} LoggedCommand;

LoggedCommand *logged_command_new(const char *const *argv);
/* Ends it, if it still runs. */
void logged_command_free(LoggedCommand *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LoggedCommand, logged_command_free)

/* These fail as process_run() does. That the command fails is told by its `run`. */
gboolean logged_command_start(LoggedCommand *command, const char *log, GError **error);
gboolean logged_command_wait(LoggedCommand *command, GError **error);

/* The first match of a pattern in the log, from where the command began; or NULL. */
char *logged_command_find(const LoggedCommand *command, const char *pattern);

gboolean log_append(const char *path, const char *line, GError **error);
