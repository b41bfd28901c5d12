/* Evaluations kept between runs: one file for each state of a spec and its files, with a record for
 * each set of macros. A file that is damaged counts as empty, and one is replaced whole, so runs
 * at the same time can only lose each other's additions. */
#pragma once

#include <glib.h>

typedef struct CacheFile CacheFile;

CacheFile *cache_file_open(const char *digest);
void cache_file_free(CacheFile *file);

/* NULL when there is none. */
GBytes *cache_file_get(const CacheFile *file, const char *key);
void cache_file_put(CacheFile *file, const char *key, GBytes *record);
/* Does nothing unless something was put. */
gboolean cache_file_save(const CacheFile *file, GError **error);

/* Removes the files that have not been written for a month. */
void cache_prune(void);
