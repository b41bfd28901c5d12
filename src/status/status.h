/* How the workspace's cells are doing on OBS. */
#pragma once

#include "status/job_history.h"
#include "workspace/matrix.h"
#include "workspace/obs_keys.h"

typedef enum {
    BUILD_SKIPPED,
    BUILD_SUCCEEDED,
    BUILD_PENDING,
    BUILD_FAILED,
} BuildOutcome;

typedef struct {
    const Cell *cell;
    char *name;   /* on OBS: scorep-gnu14-mpich, or scorep:gnu14-mpich */
    char *status; /* OBS's code, or "outdated" or "missing" */
    char *details;
    BuildOutcome outcome;
    GPtrArray *excerpt; /* of char *, after project_status_read_logs(); may be NULL */
} CellBuild;

typedef struct {
    const ObsProject *project;
    GPtrArray *builds;   /* of CellBuild: one for each cell, in order */
    gboolean is_settled; /* none is pending, and nothing is about to be published */
    ObsResults *results;
    JobHistory *history;
} ProjectStatus;

/* Reads it once. Each package is taken to be in the layout of its last push, or else in `layout`.
 * It borrows `project` and `cells`. */
ProjectStatus *project_status_read(const Workspace *workspace, const ObsProject *project,
                                   const GPtrArray *cells, ObsLayout layout, GError **error);
void project_status_free(ProjectStatus *status);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProjectStatus, project_status_free)

/* Follows it until it is settled, or for `seconds` unless that is 0. `report` hears of each build
 * whose status changes. */
gboolean project_status_watch(ProjectStatus *status, int seconds,
                              void (*report)(const CellBuild *build), GError **error);
/* One step of that: reads it again, once something has changed or a minute has passed. */
gboolean project_status_await_change(ProjectStatus *status, GError **error);
/* Gives the failed builds their excerpts. */
gboolean project_status_read_logs(ProjectStatus *status, GError **error);

guint project_status_count(const ProjectStatus *status, BuildOutcome outcome);
ObsBuild cell_build_address(const CellBuild *build);
