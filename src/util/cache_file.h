/* One entry of the cache that holds many small records, each under a key. Runs at the same time can
 * only lose each other's additions. */
#pragma once

#include <glib.h>

typedef struct CacheFile CacheFile;

/* `key` must cover this program, and so the format. It borrows `kind`. */
CacheFile *cache_file_open(const char *kind, const char *key);
void cache_file_free(CacheFile *file);

/* NULL when there is none. A key has no blanks. */
GBytes *cache_file_get(const CacheFile *file, const char *key);
void cache_file_put(CacheFile *file, const char *key, GBytes *record);
gboolean cache_file_is_changed(const CacheFile *file);

/* Writes those that something was put in, and removes old files. They must be of one kind. */
void cache_files_save(const GList *files);
