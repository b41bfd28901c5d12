#include "source/cache.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "util/error.h"
#include "util/file.h"
#include "util/paths.h"

#define CACHE_FORMAT "v1"

static char *cache_path(const char *kind, const char *name)
{
    g_autofree char *root = paths_cache_dir("sources");
    return g_build_filename(root, CACHE_FORMAT, kind, name, NULL);
}

static char *address_path(const Source *source)
{
    g_autofree char *identity = source_identity(source);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    return cache_path("addresses", name);
}

static char *expected_checksum(const Source *source)
{
    if (source->sha256)
        return g_ascii_strdown(source->sha256, -1);
    g_autofree char *path = address_path(source);
    g_autofree char *text = file_read_text(path, KIB, NULL);
    return text && g_regex_match_simple("^[0-9a-f]{64}$", text, 0, 0) ? g_steal_pointer(&text)
                                                                      : NULL;
}

gboolean source_cache_find(Fetched *fetched)
{
    g_autofree char *expected = expected_checksum(fetched->source);
    g_autofree char *path = expected ? cache_path("sha256", expected) : NULL;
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
    g_autofree char *folder = cache_path("incoming", NULL);
    return scratch_new(folder, error);
}

gboolean source_cache_add(Fetched *fetched, const char *file, GError **error)
{
    g_autofree char *folder = cache_path("sha256", NULL);
    g_autofree char *path = cache_path("sha256", fetched->sha256);
    if (!file_make_dir(folder, error))
        return FALSE;
    if (rename(file, path) != 0)
        return error_set(error, "cannot write '%s': %s", path, g_strerror(errno));
    fetched->path = g_steal_pointer(&path);
    return TRUE;
}

gboolean source_cache_remember(const Fetched *fetched, GError **error)
{
    g_autofree char *path = address_path(fetched->source);
    return file_write(path, fetched->sha256, -1, error);
}
