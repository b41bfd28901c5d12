/* Saying where a repository comes from, and making it ready. */
#pragma once

#include "net/settings.h"
#include "repo/repo.h"

/* Writes a repository's metadata to the file `path`, as a .solv file or as a cpio archive of RPM
 * headers. When it is known to have no packages, no file is written. */
typedef gboolean (*RepositoryFetch)(gpointer data, const char *path, GError **error);

/* One of `addresses`, `mirror_list` and `fetch` is set. */
typedef struct {
    /* Of char *: mirrors of one repository, or the absolute path of an rpm-md folder, a folder of
     * RPMs, one RPM or a .solv file. */
    GPtrArray *addresses;
    char *mirror_list; /* the URL of a list of mirrors, or of a metalink */
    RepositoryFetch fetch;
    gpointer fetch_data;
    GDestroyNotify free_fetch_data;

    GPtrArray *excludes; /* of char *: patterns of packages to leave out */
    GPtrArray *includes; /* likewise; when there are any, all other packages are left out */
    NetSettings net;     /* its strings are interned */
} RepositorySource;

/* A repository with an empty source. */
Repository *repository_new(const char *name, const char *location);
RepositorySource *repository_get_source(const Repository *repository);

/* Adds a URL or a path, which is relative to `folder`. The first one becomes the location. */
gboolean repository_add_address(Repository *repository, const char *address, const char *folder,
                                GError **error);

/* Would the two hold the same packages, under the same name and priority? */
gboolean repository_equal(const Repository *a, const Repository *b);

typedef struct {
    gboolean offline;
    gboolean no_cache; /* the cache is neither read nor written */
    int jobs;
} RepositoryOptions;

/* Makes ready those that are not yet. The process must have one thread. */
gboolean repositories_prepare(const GPtrArray *repositories, const RepositoryOptions *options,
                              GError **error);
