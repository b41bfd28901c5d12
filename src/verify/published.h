/* What the users of some RPMs have besides them, on one arch: the environment's packages, and
 * those of --previous. */
#pragma once

#include "verify/rpm_file.h"
#include "verify/verification.h"

typedef struct {
    Resolver *resolver;
    /* There is an environment, with whole file lists: a path that has no holder is not there. */
    gboolean knows_all_files;

    GPtrArray *repositories; /* the resolver's */
    GPtrArray *earlier;      /* those of them that come from --previous */
    GHashTable *current;     /* the newest Binary of each name, but for the names that were given */
    GHashTable *previous;    /* an RpmFile to the Binary of its previous release */
    GHashTable *holders;     /* a path to a GPtrArray of current Binaries */
    GHashTable *programs;    /* the names of their files in any bin folder */
} Published;

/* `rpms` holds RpmFiles. It will know the paths whose last parts are in the set `base_names`, to
 * which it adds those of the previous releases. */
Published *published_open(const VerifyOptions *options, const char *arch, const GPtrArray *rpms,
                          GHashTable *base_names, GError **error);
void published_free(Published *published);

/* Of Binary. NULL when there are none, or `published` is NULL. */
const GPtrArray *published_get_holders(const Published *published, const char *path);
/* Does a current package provide it, or have it as a file? */
gboolean published_provides(const Published *published, const char *dependency);
