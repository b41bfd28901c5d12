#include "source/cache.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "util/cache.h"
#include "util/error.h"
#include "util/file.h"

/* People work offline from these, so a later release must still find them. */
#define FILES "sources/v1/sha256"
#define ADDRESSES "sources/v1/addresses"
#define INCOMING "sources/v1/incoming"
#define INCOMING_DAYS 7
#define SUM_LENGTH 64

static char *stored_path(const char *sha256)
{
    g_autofree char *folder = cache_folder(FILES);
    return g_build_filename(folder, sha256, NULL);
}

static char *expected_checksum(const Source *source)
{
    if (source->sha256)
        return g_ascii_strdown(source->sha256, -1);
    /* Not cache_read(): an entry may hold the sum alone. A damaged one names no file. */
    g_autofree char *identity = source_identity(source);
    g_autofree char *path = cache_path(ADDRESSES, identity);
    g_autoptr(GBytes) entry = file_read(path, KIB, NULL);
    g_autofree char *sum = entry ? g_strndup(g_bytes_get_data(entry, NULL), SUM_LENGTH) : NULL;
    return sum && strspn(sum, "0123456789abcdef") == SUM_LENGTH ? g_steal_pointer(&sum) : NULL;
}

gboolean source_cache_find(Fetched *fetched)
{
    g_autofree char *expected = expected_checksum(fetched->source);
    g_autofree char *path = expected ? stored_path(expected) : NULL;
    if (!path || !fetched_measure(fetched, path, NULL))
        return FALSE;
    if (!g_str_equal(fetched->sha256, expected)) {
        g_warning("the cached copy of '%s' is damaged, and was removed", fetched->source->file);
        unlink(path);
        g_clear_pointer(&fetched->sha256, g_free);
        return FALSE;
    }
    fetched->path = g_steal_pointer(&path);
    return TRUE;
}

Scratch *source_cache_scratch_new(GError **error)
{
    /* scratch_new() removes only what has a name of its own kind. */
    cache_prune(INCOMING, INCOMING_DAYS);
    g_autofree char *folder = cache_folder(INCOMING);
    return scratch_new(folder, error);
}

gboolean source_cache_add(Fetched *fetched, const char *file, GError **error)
{
    g_autofree char *folder = cache_folder(FILES);
    g_autofree char *path = stored_path(fetched->sha256);
    if (!file_make_dir(folder, error))
        return FALSE;
    if (rename(file, path) != 0)
        return error_set(error, "cannot write '%s': %s", path, g_strerror(errno));
    fetched->path = g_steal_pointer(&path);
    return TRUE;
}

gboolean source_cache_remember(const Fetched *fetched, GError **error)
{
    g_autofree char *identity = source_identity(fetched->source);
    return cache_write(ADDRESSES, identity, fetched->sha256, SUM_LENGTH, error);
}

void source_cache_add_to_key(CacheKey *key)
{
    g_autofree char *files = cache_folder(FILES);
    g_autofree char *addresses = cache_folder(ADDRESSES);
    cache_key_add_stamp(key, files);
    cache_key_add_stamp(key, addresses);
}
