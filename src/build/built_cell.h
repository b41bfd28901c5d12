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
    BUILD_UNRESOLVABLE,
    BUILD_FAILED,
    BUILD_VERIFY_FAILED,
    BUILD_INSTALL_FAILED,
    BUILD_TEST_FAILED,
} BuildStatus;

typedef struct {
    char *name;
    LoggedRun run;
} TestOutcome;

/* What is stored with a cell's binary RPMs. Any of its strings but `folder` may be NULL. */
typedef struct {
    char *folder;
    char *status; /* a BuildStatus, by name */
    gboolean is_clean;
    char *inputs;         /* the digest of spec, sources and root; NULL after --resume */
    char *tested;         /* that of the tests that they passed, and of the root for those */
    char *buildroot;      /* the folder that rpm installed into, which no file may name */
    GPtrArray *rpms;      /* their paths */
    GPtrArray *checksums; /* the SHA-512 of each */
    GPtrArray *root;      /* the packages of a clean root */
} BuildRecord;

BuildRecord *build_record_new(const char *folder);
void build_record_free(BuildRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuildRecord, build_record_free)

typedef struct {
    const BuildStep *step;
    char *name;   /* scorep-gnu14-openmpi5 */
    char *folder; /* of its results */
    /* Of BuiltCell: those of the step's needs that come before it. In a cycle, one has to start
     * from what there is. */
    GPtrArray *needs;
    char *spec;            /* the text that is built */
    GHashTable *files;     /* names in SOURCES, to the paths to copy there */
    char *tree;            /* where it is built, while that exists */
    BuildRecord *record;   /* NULL for a source RPM */
    gboolean is_unchanged; /* its RPMs are those of an earlier run */
    BuildStatus status;
    GString *details; /* why it is not ok */
    char *log;        /* NULL when nothing was run for it */
    GPtrArray *rpms;  /* their paths */
    double seconds;
    Verification *verification; /* NULL unless it made binary RPMs */
    gboolean installed;
    GPtrArray *tests;    /* of TestOutcome */
    guint tests_not_run; /* for want of installing, or with --no-tests */
} BuiltCell;

const char *build_status_name(BuildStatus status);

gboolean build_status_is_failure(BuildStatus status);

/* OUTPUT/DISTRO/ARCH/NAME */
char *cell_results_folder(const Cell *cell, const char *output);

BuiltCell *built_cell_new(const BuildStep *step, const char *output);
void built_cell_free(gpointer data);

/* Gives it `status` in place of ok, and adds `heading`, with `lines` below it, to its details. */
void built_cell_fail(BuiltCell *cell, BuildStatus status, const char *heading, const char *lines);
