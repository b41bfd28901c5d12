#include "util/cache.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <zlib.h>

#include "util/file.h"
#include "util/part_file.h"

/* An entry ends in this: the CRC of what comes before. */
typedef guint64 Trailer;

CacheKey *cache_key_new(void)
{
    return g_checksum_new(G_CHECKSUM_SHA256);
}

CacheKey *cache_key_copy(const CacheKey *key)
{
    return g_checksum_copy(key);
}

void cache_key_free(CacheKey *key)
{
    g_checksum_free(key);
}

void cache_key_add(CacheKey *key, const char *text)
{
    g_checksum_update(key, (const guchar *)text, (gssize)strlen(text) + 1);
}

void cache_key_add_list(CacheKey *key, const GPtrArray *texts)
{
    for (guint i = 0; texts && i < texts->len; i++)
        cache_key_add(key, texts->pdata[i]);
    cache_key_add(key, "");
}

void cache_key_add_bytes(CacheKey *key, GBytes *bytes)
{
    g_checksum_update(key, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

void cache_key_add_stamp(CacheKey *key, const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    const gint64 stamp[] = {(gint64)status.st_ino,  status.st_size,        status.st_mtim.tv_sec,
                            status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    g_checksum_update(key, (const guchar *)stamp, sizeof stamp);
}

void cache_key_add_limits(CacheKey *key)
{
    static const int resources[] = {RLIMIT_AS, RLIMIT_DATA, RLIMIT_FSIZE};
    for (gsize i = 0; i < G_N_ELEMENTS(resources); i++) {
        struct rlimit limits = {0};
        getrlimit(resources[i], &limits);
        g_checksum_update(key, (const guchar *)&limits.rlim_cur, sizeof limits.rlim_cur);
    }
}

const char *cache_key_get(CacheKey *key)
{
    return g_checksum_get_string(key);
}

char *cache_folder(const char *kind)
{
    return g_build_filename(g_get_user_cache_dir(), "ohpcgen", kind, NULL);
}

char *cache_path(const char *kind, const char *key)
{
    g_autofree char *folder = cache_folder(kind);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return g_build_filename(folder, name, NULL);
}

static Trailer compute_trailer(const void *data, gsize size)
{
    /* From 1, so that a run of zeros is no entry. */
    return crc32_z(1, data, size);
}

GBytes *cache_read(const char *kind, const char *key)
{
    g_autofree char *path = cache_path(kind, key);
    g_autoptr(GBytes) whole = file_map(path, NULL);
    if (!whole || g_bytes_get_size(whole) < sizeof(Trailer))
        return NULL;
    const char *data = g_bytes_get_data(whole, NULL);
    gsize size = g_bytes_get_size(whole) - sizeof(Trailer);
    Trailer trailer = compute_trailer(data, size);
    return memcmp(data + size, &trailer, sizeof trailer) == 0
               ? g_bytes_new_from_bytes(whole, 0, size)
               : NULL;
}

json_t *cache_read_json(const char *kind, const char *key)
{
    g_autoptr(GBytes) text = cache_read(kind, key);
    return text ? json_loadb(g_bytes_get_data(text, NULL), g_bytes_get_size(text), 0, NULL) : NULL;
}

/* file_write() would wait for the disk, which the trailer makes needless. */
static gboolean replace_entry(const char *path, const void *data, gsize size, GError **error)
{
    Trailer trailer = compute_trailer(data, size);
    g_autoptr(PartFile) file = part_file_new(path, 0666, error);
    gboolean written = file && part_file_write(file, data, size, error) &&
                       part_file_write(file, &trailer, sizeof trailer, error) &&
                       part_file_keep(file, error);
    if (!written)
        remove(path);
    return written;
}

gboolean cache_write(const char *kind, const char *key, const void *data, gsize size,
                     GError **error)
{
    g_autofree char *folder = cache_folder(kind);
    g_autofree char *path = cache_path(kind, key);
    GError *failure = NULL;
    if (file_make_dir(folder, &failure) && replace_entry(path, data, size, &failure))
        return TRUE;
    g_info("not cached: %s", failure->message);
    g_propagate_error(error, failure);
    return FALSE;
}

void cache_write_json(const char *kind, const char *key, const json_t *value)
{
    g_autofree char *text = json_dumps(value, JSON_COMPACT);
    if (text)
        cache_write(kind, key, text, strlen(text), NULL);
}

void cache_prune(const char *kind, int days)
{
    g_autofree char *folder = cache_folder(kind);
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    gint64 oldest = (g_get_real_time() - days * G_TIME_SPAN_DAY) / G_USEC_PER_SEC;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        struct stat status = {0};
        if (lstat(path, &status) == 0 && status.st_mtime < oldest)
            file_remove_tree(path);
    }
}
