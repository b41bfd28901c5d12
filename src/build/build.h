/* Building cells on this machine, in dependency order. */
#pragma once

#include "build/rpmbuild.h"
#include "order/order.h"
#include "source/fetch.h"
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

typedef struct {
    CellOptions cell_options;
    RpmbuildOptions rpmbuild;
    FetchOptions fetch;
    const char *output; /* an absolute path */
    const char *work;   /* where build trees go, and stay; NULL for temporary ones */
    gboolean install;
    char *const *install_command; /* NULL for rpm */
    char **ignored_rules;         /* of verify */
    gboolean no_tests;
    guint test_seconds;
    void (*on_built)(const BuiltCell *cell); /* hears of each cell when its turn has ended */
} BuildOptions;

typedef struct {
    GPtrArray *cells; /* of BuiltCell, in the order built */
    GPtrArray *steps;
    CellSet *evaluated;
    GDateTime *started;
} BuildReport;

/* `cells` is an array of Cell. One that fails stops only those that need it. */
BuildReport *build_cells(const GPtrArray *cells, const BuildOptions *options, GError **error);
void build_report_free(BuildReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuildReport, build_report_free)

const char *build_status_name(BuildStatus status);
gboolean build_status_is_failure(BuildStatus status);
