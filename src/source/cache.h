/* The store of fetched files. Each lies under its own checksum, and is checked whenever it is
 * looked up, so a damaged one is never used. */
#pragma once

#include "source/fetched.h"
#include "util/cache.h"
#include "util/scratch.h"

/* Fills in `path`, `sha256` and `size` if `fetched->source` is in the cache. One without a checksum
 * is known by its address. */
gboolean source_cache_find(Fetched *fetched);

/* A folder for files on their way in, on the cache's own file system. */
Scratch *source_cache_scratch_new(GError **error);

/* Moves `file`, whose checksum is `fetched->sha256`, into the cache, and fills in `path`. */
gboolean source_cache_add(Fetched *fetched, const char *file, GError **error);
/* Makes it the file that a Source of the same address and no checksum stands for. */
gboolean source_cache_remember(const Fetched *fetched, GError **error);

/* Adds what changes when a file comes into the store, or leaves it. */
void source_cache_add_to_key(CacheKey *key);
