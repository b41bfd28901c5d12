#include "repo/cache.h"

#include <solv/solvversion.h>

#include "repo/image.h"
#include "util/cache.h"
#include "util/error.h"

#define CACHE_KIND "repos"

static char *entry_key(const char *identity)
{
    return g_strjoin("\n", OHPCGEN_VERSION, IMAGE_FORMAT, solv_version, identity, NULL);
}

GBytes *repo_cache_get_image(const char *identity, const char *content)
{
    g_autofree char *key = entry_key(identity);
    g_autoptr(GBytes) image = cache_read(CACHE_KIND, key);
    if (image && content) {
        g_autoptr(json_t) header = image_read_header(image);
        if (g_strcmp0(json_string_value(json_object_get(header, "key")), content) != 0)
            return NULL;
    }
    return g_steal_pointer(&image);
}

void repo_cache_put_image(const char *identity, GBytes *image)
{
    g_autofree char *key = entry_key(identity);
    cache_write(CACHE_KIND, key, g_bytes_get_data(image, NULL), g_bytes_get_size(image), NULL);
}

json_t *repo_cache_get_json(const char *identity)
{
    g_autofree char *key = entry_key(identity);
    return cache_read_json(CACHE_KIND, key);
}

void repo_cache_put_json(const char *identity, const json_t *object)
{
    g_autofree char *key = entry_key(identity);
    cache_write_json(CACHE_KIND, key, object);
}

gboolean repo_cache_miss(const char *what, GError **error)
{
    return error_set(error, "%s is not in the cache; run once without --offline", what);
}
