/* Running rpmbuild for one cell, and rpm for what it made. */
#pragma once

#include "build/host.h"
#include "build/log.h"
#include "render/render.h"

typedef struct {
    const Host *host;
    const Targets *targets;
    const GPtrArray *defines; /* "NAME BODY", from the command line */
    gboolean srpm;
    gboolean nodeps;
    int jobs;
} RpmbuildOptions;

typedef struct {
    const Cell *cell;
    const Spec *spec;
    GHashTable *files;  /* names in SOURCES, to the paths to copy there */
    const char *work;   /* an empty folder */
    const char *output; /* gets the spec and the RPMs */
    const char *log;
} RpmbuildJob;

/* Adds the paths of the RPMs to `rpms`. That rpmbuild fails is told by `run`, and is no error. */
gboolean rpmbuild_run(const RpmbuildJob *job, const RpmbuildOptions *options, LoggedRun *run,
                      GPtrArray *rpms, GError **error);

/* Runs `command`, or else rpm, with the paths in `rpms` after it. */
gboolean rpm_install(const GPtrArray *rpms, char *const *command, gboolean nodeps, const char *log,
                     LoggedRun *run, GError **error);
gboolean rpm_is_installed(const char *name, const char *version);
