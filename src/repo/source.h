/* Where a repository comes from, and how it may be got. */
#pragma once

#include "net/settings.h"

/* Writes a repository's metadata to the file `path`, as a .solv file or as a cpio archive of RPM
 * headers. When it is known to have no packages, no file is written. */
typedef gboolean (*RepositoryFetch)(gpointer data, const char *path, GError **error);

/* Writes its RPM of that name to the file `path`. */
typedef gboolean (*RepositoryFetchRpm)(gpointer data, const char *name, const char *path,
                                       GError **error);

#define RPM_LIMIT ((guint64)16 << 30)

/* One of `addresses`, `mirror_list` and `fetch` is set. */
typedef struct {
    /* Of char *: mirrors of one repository, or the absolute path of an rpm-md folder, a folder of
     * RPMs, one RPM or a .solv file. */
    GPtrArray *addresses;
    char *mirror_list;          /* the URL of a list of mirrors, or of a metalink */
    const char *unset_variable; /* interned: one that its address still holds; may be NULL */
    RepositoryFetch fetch;
    RepositoryFetchRpm fetch_rpm; /* goes with `fetch` */
    gpointer fetch_data;
    GDestroyNotify free_fetch_data;

    GPtrArray *excludes; /* of char *: patterns of packages to leave out */
    GPtrArray *includes; /* likewise; when there are any, all other packages are left out */
    GPtrArray *keys;     /* of char *: URLs and paths. With any, one must have signed repomd.xml */
    NetSettings net;     /* its strings are interned */
} RepositorySource;

typedef struct {
    gboolean offline;
    gboolean no_cache; /* the cache is neither read nor written */
    int jobs;
} RepositoryOptions;
