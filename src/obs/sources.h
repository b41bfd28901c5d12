/* Reading and writing the sources of a project's packages. */
#pragma once

#include "obs/client.h"
#include "obs/files.h"

/* A project on a server. It borrows both. */
typedef struct {
    ObsClient *client;
    const char *name;
} ObsProject;

/* By the rules of OBS's front end, which are stricter than the backend's. */
gboolean obs_check_project_name(const char *name, GError **error);
gboolean obs_check_package_name(const char *name, GError **error);

typedef struct {
    char *revision;
    char *own_md5;      /* stands for its own files; it is their srcmd5 unless a service has run */
    char *expanded_md5; /* of the files that get built, a link's and a service's included */
    char *build_md5;    /* what the scheduler knows those by */
    char *error;        /* why it cannot be built as it is; else NULL */
    gboolean service_running;
} ObsSourceInfo;

/* From each package's name to its ObsSourceInfo, in one request. */
GHashTable *obs_source_infos(const ObsProject *project, GError **error);

typedef struct {
    char *revision; /* NULL before the first commit */
    GPtrArray *files;
    gboolean is_missing; /* it answers a commit, with the files whose content the server lacks */
} ObsListing;

ObsListing *obs_listing_parse(const ObsClient *client, GBytes *reply, GError **error);
/* Its own files, at `revision` or, for NULL, the newest. */
ObsListing *obs_list_files(const ObsProject *project, const char *package, const char *revision,
                           GError **error);
/* The files that get built, a link's and a service's included. */
ObsListing *obs_list_built_files(const ObsProject *project, const char *package, GError **error);
void obs_listing_free(ObsListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObsListing, obs_listing_free)

/* `file` is from a listing at `revision`, which is NULL for that of the built files. */
GBytes *obs_read_file(const ObsProject *project, const char *package, const ObsFile *file,
                      const char *revision, GError **error);

typedef struct {
    char *number;
    char *md5;
    char *user;
    char *comment;
    gint64 time;
} ObsRevision;

/* Of ObsRevision, the oldest first. */
GPtrArray *obs_list_revisions(const ObsProject *project, const char *package, GError **error);

/* Unless someone has changed its files from `base`. */
gboolean obs_delete_package(const ObsProject *project, const char *package, const GPtrArray *base,
                            GError **error);

/* Waits for the package's source services. `failure` is then NULL, or what went wrong with them. */
gboolean obs_wait_for_services(const ObsProject *project, const char *package, char **failure,
                               GError **error);
