/* Evaluations kept between runs: one file for each state of a spec and its files, with a record for
 * each set of macros. Runs at the same time can only lose each other's additions. */
#pragma once

#include <glib.h>

typedef struct CacheFile CacheFile;

CacheFile *cache_file_open(const char *key);
void cache_file_free(CacheFile *file);

/* NULL when there is none. */
GBytes *cache_file_get(const CacheFile *file, const char *key);
void cache_file_put(CacheFile *file, const char *key, GBytes *record);
gboolean cache_file_is_changed(const CacheFile *file);

/* Writes those of the table's values that something was put in, and removes old files. */
void cache_files_save(GHashTable *files);
