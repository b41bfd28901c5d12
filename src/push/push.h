/* Making an OBS project match the workspace: first a plan, which only reads, then its steps. */
#pragma once

#include "environment/environment.h"
#include "obs/meta.h"
#include "source/fetch.h"
#include "workspace/obs_keys.h"

typedef struct {
    Workspace *workspace;
    ObsProject project;
    const GPtrArray *variants;
    gboolean is_everything;     /* they are all that the project is meant to hold */
    const MatrixFilter *filter; /* which packages to touch; it never changes what they hold */
    ObsLayout layout;
    ObsTarballs tarballs;
    const Environment *environment; /* to write the project's meta and config from; or NULL */
    gboolean checks_path;           /* without it, a path that leads nowhere is only warned of */
    gboolean prune;
    gboolean force;
    gboolean dry_run;    /* every change then gets a diff, and not only a conflict */
    const char *message; /* NULL for the usual one */
    FetchOptions fetch;
    gboolean no_cache;
} PushOptions;

/* For a package and for a file. */
typedef enum {
    PUSH_UNCHANGED,
    PUSH_CREATE,
    PUSH_UPDATE,
    PUSH_DELETE,
    PUSH_STALE, /* ours, no longer wanted, and kept for want of --prune */
} PushAction;

typedef struct {
    char *file; /* or _meta, or _config */
    PushAction action;
    const char *conflict; /* why it needs the user's say; else NULL */
    gboolean blocks;      /* and has not had it */
    char *diff;           /* from the server's text to ours; NULL for what has no text */

    /* For the planner: a text of the project as it was read, and what is to replace it. */
    char *stored;
    char *text;
} PushChange;

typedef struct Wanted Wanted;

typedef struct {
    char *name;
    PushAction action;
    GPtrArray *changes; /* of PushChange */
    /* After push_apply(). */
    gboolean committed;
    char *revision; /* NULL when the package has none */
    char *problem;  /* with its source service */

    /* The rest is for the planner. */
    const Wanted *wanted; /* NULL for a package that the workspace no longer has */
    ObsMetaChange *meta;
    GPtrArray *release;  /* our build flags that are no longer wanted */
    ObsListing *listing; /* NULL unless the server's files had to be looked at */
    GPtrArray *recorded; /* those of them that its manifest lists */
    GPtrArray *files;    /* ours after the commit; NULL when there is to be none */
    gboolean is_known;   /* an earlier run has found this very state to be in order */
} PushStep;

typedef struct {
    const PushOptions *options;
    PushStep *project;
    GPtrArray *steps; /* of PushStep, in the order in which they must be taken */
    ObsDraft draft;   /* the project as the options' `environment` would leave it */

    /* The rest is for the planner. */
    GPtrArray *repositories; /* of ObsRepository: those that the project is to have; NULL until it
                                is planned */
    GPtrArray *wanted;
    json_t *ledger;
    GHashTable *infos;
} PushPlan;

/* It borrows `options`. */
PushPlan *push_plan_new(const PushOptions *options);
void push_plan_free(PushPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PushPlan, push_plan_free)

/* The project's meta and config alone. */
gboolean push_plan_project(PushPlan *plan, GError **error);
/* The packages, after the project unless that has been planned. */
gboolean push_plan_packages(PushPlan *plan, GError **error);

gboolean push_plan_is_blocked(const PushPlan *plan);
/* Is it blocked, or has a source service failed? */
gboolean push_plan_has_problems(const PushPlan *plan);

/* Fetches every tarball before it writes anything. `report` is called after each step,
 * unless it is NULL. */
gboolean push_apply(PushPlan *plan, void (*report)(const PushPlan *plan, const PushStep *step),
                    GError **error);
