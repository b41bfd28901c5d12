/* The meta of packages and projects. What is there is edited, never replaced, since most of it is
 * other people's. */
#pragma once

#include "obs/repository.h"
#include "obs/sources.h"

/* A build flag is written "REPOSITORY/ARCH". This one stands for all. */
#define OBS_EVERYWHERE "*/*"

typedef struct {
    const char *title; /* these three are left as they are when NULL */
    const char *description;
    const char *url;
    /* The lists may be NULL. */
    const GPtrArray *disable; /* flags to add, unless there is one for the same place already */
    const GPtrArray *release; /* `disable` flags to take out */
    /* For a project, of ObsRepository: each is made if need be, gains its architectures, and takes
     * its path unless that is empty. */
    const GPtrArray *repositories;
} ObsMetaEdit;

typedef struct {
    char *before;         /* NULL when it does not exist */
    char *after;          /* in the same form, so that equal texts mean no change */
    GPtrArray *added;     /* the flags of `disable` that were not there */
    GPtrArray *overruled; /* those that someone's `enable` stands against */
    gboolean drops_path;  /* a repository loses an entry of its path */
} ObsMetaChange;

void obs_meta_change_free(ObsMetaChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObsMetaChange, obs_meta_change_free)

static inline gboolean obs_meta_differs(const ObsMetaChange *change)
{
    return change && g_strcmp0(change->before, change->after) != 0;
}

/* From each package's name to its meta, as GBytes, in one request if the server allows. It has at
 * least those of `names` that exist. */
GHashTable *obs_package_metas(const ObsProject *project, const GPtrArray *names, GError **error);

/* In these three, a `package` of NULL stands for the project itself. */

/* `meta` is NULL when OBS has no such project, or the project no such package of its own. */
gboolean obs_meta_read(const ObsProject *project, const char *package, GBytes **meta,
                       GError **error);
/* What `edit` makes of `meta`, which is NULL for a new one. */
ObsMetaChange *obs_meta_edit(const ObsProject *project, const char *package, GBytes *meta,
                             const ObsMetaEdit *edit, GError **error);
/* Reads it afresh, edits it, and writes it once if that changes anything. Only one that
 * `is_new` is made from nothing. */
gboolean obs_meta_update(const ObsProject *project, const char *package, const ObsMetaEdit *edit,
                         gboolean is_new, GError **error);
