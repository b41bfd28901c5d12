/* A project's repositories, and what builds in them see. */
#pragma once

#include "obs/client.h"

typedef struct {
    char *project;
    char *repository;
} ObsPath;

typedef struct {
    char *name;
    GPtrArray *path;   /* of ObsPath, as the project's meta lists it */
    GPtrArray *arches; /* of char * */
} ObsRepository;

/* An array that owns ObsRepositories, and an empty one added to it. */
GPtrArray *obs_repositories_new(void);
ObsRepository *obs_repositories_add(GPtrArray *repositories, const char *name);
/* To an array of ObsPath, unless it is there. */
void obs_path_add(GPtrArray *paths, const char *project, const char *repository);

/* Of ObsRepository. */
GPtrArray *obs_list_repositories(ObsClient *client, const char *project, GError **error);
/* The same from a project's meta. */
GPtrArray *obs_parse_repositories(const ObsClient *client, GBytes *meta, GError **error);
const ObsRepository *obs_repositories_find(const GPtrArray *repositories, const char *name);
char *obs_explain_missing_repository(const GPtrArray *repositories, const char *project,
                                     const char *name);

/* The names of the projects that stand for other servers. */
GPtrArray *obs_list_interconnects(ObsClient *client, GError **error);

/* A project as it will be once its meta and config have been written. */
typedef struct {
    GPtrArray *repositories; /* of ObsRepository */
    GPtrArray *existing;     /* those that the server has now */
    char *config;
} ObsDraft;

/* In these two, `draft` stands in for what the server has of `project`, unless it is NULL. */

/* Of ObsPath: the path as OBS follows it. The repository itself comes first, and only the last
 * entry of each path brings in its own. */
GPtrArray *obs_expand_path(ObsClient *client, const char *project, const char *repository,
                           const ObsDraft *draft, GError **error);
/* The configs along such a path as one text, macros included. */
char *obs_get_buildconfig(ObsClient *client, const GPtrArray *path, const ObsDraft *draft,
                          GError **error);

/* Streams one repository's binary metadata, not its path's, to the file `path`. `view` is solv,
 * solvstate, cpioheaders, names or binaryversions. A view that the server lacks is an OBS_ERROR. */
gboolean obs_download_binary_metadata(ObsClient *client, const ObsPath *repository,
                                      const char *arch, const char *view, const char *path,
                                      GError **error);
/* The same for the RPM of that name that builds there get. */
gboolean obs_download_rpm(ObsClient *client, const ObsPath *repository, const char *arch,
                          const char *name, const char *path, guint64 limit, GError **error);
