/* A cell's log: each command that ran for it, and all that it wrote. */
#pragma once

#include "util/process.h"

typedef struct {
    int status;
    gboolean timed_out;
    double seconds;
    char *tail; /* after a failure, the lines that tell most; else NULL */
} LoggedRun;

void logged_run_clear(LoggedRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LoggedRun, logged_run_clear)

/* Runs a command into `options->log`. Fails as process_run() does. */
gboolean log_run(const char *const *argv, const ProcessOptions *options, LoggedRun *run,
                 GError **error);

gboolean log_append(const char *path, const char *line, GError **error);
