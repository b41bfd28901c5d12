/* How the build of one cell has gone. */
#pragma once

#include "build/log.h"
#include "order/order.h"
#include "verify/verify.h"

typedef enum {
    BUILD_PENDING,
    BUILD_OK,
    BUILD_EXCLUDED,
    BUILD_BROKEN,
    BUILD_SOURCE_FAILED,
    BUILD_DEPENDENCY_FAILED,
    BUILD_NEEDS_INSTALL,
    BUILD_FAILED,
    BUILD_VERIFY_FAILED,
    BUILD_INSTALL_FAILED,
    BUILD_TEST_FAILED,
} BuildStatus;

typedef struct {
    char *name;
    LoggedRun run;
} TestOutcome;

typedef struct {
    const BuildStep *step;
    char *name; /* scorep-gnu14-openmpi5 */
    BuildStatus status;
    GString *details; /* why it is not ok */
    char *log;        /* NULL when nothing was run for it */
    GPtrArray *rpms;  /* their paths */
    double seconds;
    Verification *verification; /* NULL unless it made binary RPMs */
    gboolean installed;
    GPtrArray *tests;    /* of TestOutcome */
    guint tests_not_run; /* for want of installing */
} BuiltCell;

const char *build_status_name(BuildStatus status);

gboolean build_status_is_failure(BuildStatus status);

BuiltCell *built_cell_new(const BuildStep *step);
void built_cell_free(gpointer data);

/* Gives it `status` in place of ok, and adds `heading`, with `lines` below it, to its details. */
void built_cell_fail(BuiltCell *cell, BuildStatus status, const char *heading, const char *lines);
