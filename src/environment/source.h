/* Where an environment's platforms come from: its settings, --repo, OBS or a snapshot. */
#pragma once

#include "environment/platform.h"
#include "obs/repository.h"
#include "repo/repo.h"
#include "repo/variables.h"
#include "snapshot/snapshot.h"

typedef struct EnvironmentSource {
    const Workspace *workspace;
    RepositoryOptions options;
    GPtrArray *records;   /* of Node: its entry in the settings, then those that it extends */
    GPtrArray *addresses; /* of char *, from --repo */
    char *config_path;    /* from --prjconf */
    Snapshot *snapshot;

    gboolean is_on_obs;
    char *api;
    char *project;
    const ObsDraft *draft;
    ObsClient *client;
    json_t *obs_answers; /* a repository's name to what the server said of it */

    GPtrArray *repositories; /* every platform's, each once */
} EnvironmentSource;

/* What the records say for one distro and architecture. It borrows from them. */
typedef struct {
    GPtrArray *repos; /* of Node, in path order */
    RepoVariables variables;
    const Node *rules; /* this and the rest may be NULL */
    const Node *prjconf;
    const Node *obs_repository;
    const Node *obs_path;
} EnvironmentSettings;

/* Fills in `source->records` from the environment of that name, and checks them. */
gboolean environment_find_records(EnvironmentSource *source, const char *name, GError **error);
/* `arch` may be NULL. */
EnvironmentSettings environment_settings(const EnvironmentSource *source, const Distro *distro,
                                         const char *arch);
void environment_settings_clear(EnvironmentSettings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EnvironmentSettings, environment_settings_clear)

/* The text of a setting, with its variables filled in. */
char *environment_expand(const EnvironmentSettings *settings, const Node *setting, GError **error);

/* Takes `repository`, and puts it last in the platform's path, under a name that is free there.
 * Where another platform has an equal one, that serves instead. */
void platform_add_repository(Platform *platform, EnvironmentSource *source, Repository *repository);

/* Adds those of --repo, or of the settings. */
gboolean platform_add_listed(Platform *platform, EnvironmentSource *source,
                             const EnvironmentSettings *settings, GError **error);
/* Adds the path of the project's repository `name`, and its config unless the platform has one. */
gboolean platform_add_from_obs(Platform *platform, EnvironmentSource *source, const char *name,
                               GError **error);
