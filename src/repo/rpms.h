/* The RPMs themselves: where a repository keeps each, and getting them onto this machine. */
#pragma once

#include <solv/repo.h>

#include "repo/index.h"
#include "repo/repo.h"

typedef struct {
    const Repository *repository;
    char *name;
    char *label;       /* bash-5.1.8-9.el9.x86_64 */
    char *identity;    /* differs for any other build of it */
    char *package_md5; /* of its header and payload, which is how OBS knows it; may be NULL */
    MetadataFile file; /* `path` is set once it is here and checked */
} PublishedRpm;

/* Adds to `repo`, which has the repository's table, what published_rpm_new() reads. */
gboolean repository_load_locations(const Repository *repository, Repo *repo, GError **error);

PublishedRpm *published_rpm_new(const Repository *repository, Solvable *package, GError **error);
void published_rpm_free(PublishedRpm *rpm);

/* Gives a path to each PublishedRpm that has none. What the cache lacks is downloaded. */
gboolean published_rpms_fetch(const GPtrArray *rpms, GError **error);

/* Adds an RPM's header to `repo`, and returns it; 0 on failure. repo_internalize() must follow. */
Id repo_add_rpm_file(Repo *repo, const char *path, GError **error);
