/* Sources, downloaded or made from git, and kept in a cache under their checksums. */
#pragma once

#include "source/fetched.h"

typedef struct {
    gboolean offline;  /* use only what is cached, or in a local mirror */
    gboolean no_cache; /* get it again, even if it is cached */
    /* Addresses or folders to ask first, for a file of the Source's name; may be NULL. */
    char *const *mirrors;
} FetchOptions;

/* The path of the cached file, which has just been checked against the Source's sha256 if it has
 * one. NULL when it is not cached, and for a local file. Its base name is not `source->file`. */
char *source_find_cached(const Source *source);

/* The same, fetched if need be. A local file is an error. `options` may be NULL. */
char *source_fetch(const Source *source, const FetchOptions *options, GError **error);

/* Fetches `sources`, none of them local, side by side. Returns a Fetched for each, in order. One
 * failure does not stop the others. */
GPtrArray *sources_fetch(const GPtrArray *sources, const FetchOptions *options);

/* Fetches it anew unless offline, whatever checksum it had; or takes the file `from` for it, if
 * that is not NULL. For finding out what its checksum should be. */
Fetched *source_fetch_unchecked(const Source *source, const char *from, gboolean offline,
                                GError **error);

/* Copies a fetched or a local file, whole or not at all. */
gboolean source_copy(const char *from, const char *to, GError **error);

static inline gboolean source_is_local(const Source *source)
{
    return !source->url && !source->git;
}
