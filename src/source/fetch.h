/* Sources, downloaded or made from git, and kept in a cache under their checksums. */
#pragma once

#include "describe/sources.h"

typedef struct {
    gboolean offline;  /* use only what is cached */
    gboolean no_cache; /* get it again, even if it is cached */
    int jobs;          /* downloads at a time; 0 for the default */
} FetchOptions;

/* The path of the cached file, which has just been checked against the Source's sha256 if it has
 * one. NULL when it is not cached, and for a local file. Its base name is not `source->file`. */
char *source_find_cached(const Source *source);

/* The same, fetched if need be. A local file is an error. `options` may be NULL. */
char *source_fetch(const Source *source, const FetchOptions *options, GError **error);

typedef struct {
    const Source *source;
    char *path;    /* in the cache; NULL after a failure */
    char *sha256;  /* of what is at `path` */
    guint64 size;  /* likewise */
    char *origin;  /* the address that served it; NULL when it was cached already */
    GError *error; /* why not, with a line for each address */
} Fetched;

/* Fetches `sources`, none of them local, side by side. Returns a Fetched for each, in order. One
 * failure does not stop the others. */
GPtrArray *sources_fetch(const GPtrArray *sources, const FetchOptions *options);

static inline gboolean source_is_local(const Source *source)
{
    return !source->url && !source->git;
}
