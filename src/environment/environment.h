/* An environment: for each distro and architecture, the repositories to build from and the rules
 * that choose among them. */
#pragma once

#include "environment/platform.h"
#include "obs/repository.h"
#include "workspace/matrix.h"

typedef struct {
    const char *name; /* an environment or a snapshot's folder; NULL for the workspace's default */
    char *const *repos;  /* addresses or paths that stand in for one; may be NULL */
    const char *prjconf; /* a file that replaces its project config; may be NULL */
    gboolean offline;
    gboolean no_cache;
    int jobs;
    const char *api; /* these two are for an environment on OBS that leaves them open */
    const char *project;
    const ObsDraft *draft; /* in place of what the server has of that project; may be NULL */
} EnvironmentOptions;

typedef struct EnvironmentSource EnvironmentSource;

typedef struct {
    char *name; /* for messages: as typed, the default's name, or "--repo" */
    gboolean is_snapshot;
    gboolean is_sample;   /* made-up data; environment_load() says so in a note */
    GPtrArray *platforms; /* of Platform: those loaded so far */
    EnvironmentSource *source;
} Environment;

/* Finds the environment, and asks no server yet. It borrows `workspace`. */
Environment *environment_new(const Workspace *workspace, const EnvironmentOptions *options,
                             GError **error);
void environment_free(Environment *environment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Environment, environment_free)

/* Makes a Platform ready for the distro and architecture of each Target in `targets`, a GArray,
 * in which they may repeat. Pass all in one call: downloads run in parallel. It may fork, and
 * leaves no thread behind. An address that cannot be reached gives ERROR_NETWORK. */
gboolean environment_load(Environment *environment, const GArray *targets, GError **error);
/* The same for the targets of some Cells. */
gboolean environment_load_cells(Environment *environment, const GPtrArray *cells, GError **error);

/* NULL when it has not been loaded. */
const Platform *environment_get_platform(const Environment *environment, const Distro *distro,
                                         const char *arch);

/* The "PROJECT/REPOSITORY" entries that a project on OBS needs as its path to build in this
 * environment; none when they are not known. It needs no loading. */
GPtrArray *environment_obs_path(const Environment *environment, const Distro *distro);

/* The config that the user wrote for such a project, from --prjconf or the settings; "" for none.
 */
char *environment_obs_config(const Environment *environment, const Distro *distro, GError **error);
