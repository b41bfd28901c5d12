/* A project's build results and logs. */
#pragma once

#include "obs/sources.h"

typedef struct {
    char *code;    /* succeeded, unresolvable */
    char *details; /* "" for none */
} ObsStatus;

/* One repository and architecture. */
typedef struct {
    char *repository;
    char *arch;
    ObsStatus own;        /* building, published, broken */
    gboolean dirty;       /* the scheduler has yet to look at a change, so `packages` is old */
    GHashTable *packages; /* from each name to its ObsStatus */
} ObsResult;

typedef struct {
    char *state;        /* a digest of them all */
    GPtrArray *results; /* of ObsResult */
} ObsResults;

/* With `earlier`, it first waits up to `seconds` for them to differ from those. */
ObsResults *obs_get_results(const ObsProject *project, const ObsResults *earlier, int seconds,
                            GError **error);
void obs_results_free(ObsResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObsResults, obs_results_free)

const ObsResult *obs_results_find(const ObsResults *results, const char *repository,
                                  const char *arch);
/* Will OBS move on from this status by itself? */
gboolean obs_status_is_pending(const ObsStatus *status);

typedef struct {
    const char *repository;
    const char *arch;
    const char *package;
} ObsBuild;

/* From a package's name to the checksums of the sources that a finished job built, as a GStrv. That
 * is the last job of the package of `build`. When that is NULL, it is each package's last success,
 * or the first of the failures since. */
GHashTable *obs_get_built_sources(const ObsProject *project, const ObsBuild *build, GError **error);

char *obs_get_build_code(const ObsProject *project, const ObsBuild *build, GError **error);
/* What there is of the log from byte `start`, up to `size` bytes. A negative `start` counts from
 * the end. With no log, the error is an OBS_ERROR 404. */
GBytes *obs_get_log(const ObsProject *project, const ObsBuild *build, gint64 start, gsize size,
                    GError **error);
/* Where a browser finds that log. */
char *obs_log_url(const ObsProject *project, const ObsBuild *build);
