/* Where a package's releases are listed, and how to know them there. */
#pragma once

#include "list/list.h"
#include "outdated/listing.h"

/* One listing on the way to a release: a folder for each series may come before the files. */
typedef struct {
    char *path;    /* what the address gains before it is listed; the first step has all of it */
    GRegex *names; /* the first group is the version */
    char *folder_version; /* that of the package's own folder here; NULL for the last step */
} PlaceStep;

typedef struct {
    ListingKind kind;
    GPtrArray *steps; /* of PlaceStep; none when there is no telling, or nothing to tell */
    char *versions;   /* the limits on those that count, or "" */
    gboolean is_skipped;
    const char *obstacle; /* why it has no steps */
} Place;

/* It fails for a mistake in the package's `upstream`. */
Place *place_find(const PackageRow *row, GError **error);
void place_free(Place *place);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Place, place_free)
