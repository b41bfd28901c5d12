/* What is kept between runs, in $XDG_CACHE_HOME/ohpcgen/KIND/. An entry is one file, named after
 * its key, which is any text. It is replaced whole and checked when it is read, so runs need no
 * lock and may be killed. */
#pragma once

#include "util/json.h"

/* Makes a short key of many or large parts. */
typedef GChecksum CacheKey;

CacheKey *cache_key_new(void);
CacheKey *cache_key_copy(const CacheKey *key);
void cache_key_free(CacheKey *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CacheKey, cache_key_free)

void cache_key_add(CacheKey *key, const char *text);
/* Of char *, none of them empty. It may be NULL. */
void cache_key_add_list(CacheKey *key, const GPtrArray *texts);
void cache_key_add_bytes(CacheKey *key, GBytes *bytes);
/* Adds what any write to the file changes, without reading it. */
void cache_key_add_stamp(CacheKey *key, const char *path);
/* Adds the limits on memory and file size, under which a program can fail without a word. */
void cache_key_add_limits(CacheKey *key);
/* Nothing can be added afterwards. */
const char *cache_key_get(CacheKey *key);

/* Neither need exist. */
char *cache_folder(const char *kind);
char *cache_path(const char *kind, const char *key);

/* NULL when the entry is missing or damaged. */
GBytes *cache_read(const char *kind, const char *key);
json_t *cache_read_json(const char *kind, const char *key);
/* A failure is logged for --verbose, and removes the entry that is now out of date. It mostly costs
 * only time, so `error` may be NULL. */
gboolean cache_write(const char *kind, const char *key, const void *data, gsize size,
                     GError **error);
void cache_write_json(const char *kind, const char *key, const json_t *value);

/* Removes the entries that have not been written for that long. */
void cache_prune(const char *kind, int days);
