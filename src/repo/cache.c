#include "repo/cache.h"

#include <solv/solvversion.h>

#include "repo/image.h"
#include "util/error.h"
#include "util/file.h"
#include "util/paths.h"

static char *entry_path(const char *identity)
{
    g_autofree char *folder = paths_cache_dir("repos");
    g_autofree char *text = g_strjoin("\n", OHPCGEN_VERSION, solv_version, identity, NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_build_filename(folder, name, NULL);
}

GBytes *repo_cache_get_image(const char *identity, const char *key)
{
    g_autofree char *path = entry_path(identity);
    g_autoptr(GBytes) image = image_map(path);
    if (image && key) {
        g_autoptr(json_t) header = image_read_header(image);
        if (g_strcmp0(json_string_value(json_object_get(header, "key")), key) != 0)
            return NULL;
    }
    return g_steal_pointer(&image);
}

void repo_cache_put_image(const char *identity, GBytes *image)
{
    g_autofree char *path = entry_path(identity);
    g_autoptr(GError) error = NULL;
    if (file_write(path, g_bytes_get_data(image, NULL), (gssize)g_bytes_get_size(image), &error))
        return;
    g_info("not cached: %s", error->message);
    /* --offline must not take an entry that is known to be out of date. */
    remove(path);
}

json_t *repo_cache_get_json(const char *identity)
{
    g_autoptr(GBytes) image = repo_cache_get_image(identity, NULL);
    return image ? image_read_header(image) : NULL;
}

void repo_cache_put_json(const char *identity, const json_t *object)
{
    g_autoptr(GBytes) image = image_from_packages(object, NULL);
    repo_cache_put_image(identity, image);
}

gboolean repo_cache_miss(const char *what, GError **error)
{
    return error_set(error, "%s is not in the cache; run once without --offline", what);
}
