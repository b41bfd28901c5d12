/* What came of fetching one Source. */
#pragma once

#include "description/sources.h"

typedef struct {
    const Source *source;
    char *path;          /* in the cache; NULL after a failure */
    char *sha256;        /* of what is at `path` */
    guint64 size;        /* likewise */
    char *origin;        /* the address that served it; NULL when it was cached already */
    GError *error;       /* why not, with a line for each address */
    gboolean mismatched; /* the failure is that of a wrong checksum */

    /* Only when the archive has just been made from git. */
    char *commit;
    gint64 commit_time;
} Fetched;

Fetched *fetched_new(const Source *source);
void fetched_free(Fetched *fetched);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fetched, fetched_free)

/* Fills in `sha256` and `size` from `file`. */
gboolean fetched_measure(Fetched *fetched, const char *file, GError **error);

/* Equal for two Sources that are got in the same way. */
char *source_identity(const Source *source);
