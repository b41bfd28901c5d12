#include "evaluate/cache.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "util/file.h"
#include "util/paths.h"

/* The file is an MD5 sum in hexadecimal, of all that follows: entries of "KEY SIZE", a NUL and the
 * record. The folder's name has the version of this format and of the records'. */
#define CACHE_KIND "evaluations-1"
#define SUM_LENGTH 32
#define LARGEST_FILE (256 * MIB)
#define MOST_ENTRIES 4096
#define DAYS_KEPT 30

struct CacheFile {
    char *path;
    GHashTable *records;
    gboolean changed;
};

static void read_entries(CacheFile *file, GBytes *bytes)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size < SUM_LENGTH)
        return;
    g_autofree char *sum =
        g_compute_checksum_for_string(G_CHECKSUM_MD5, data + SUM_LENGTH, (gssize)size - SUM_LENGTH);
    if (memcmp(sum, data, SUM_LENGTH) != 0)
        return;
    for (gsize at = SUM_LENGTH; at < size;) {
        const char *space = strchr(data + at, ' ');
        gsize length = space ? g_ascii_strtoull(space, NULL, 10) : 0;
        gsize start = at + strlen(data + at) + 1;
        if (!length || start > size || length > size - start)
            return;
        g_hash_table_insert(file->records, g_strndup(data + at, (gsize)(space - data) - at),
                            g_bytes_new_from_bytes(bytes, start, length));
        at = start + length;
    }
}

CacheFile *cache_file_open(const char *digest)
{
    g_autofree char *folder = paths_cache_dir(CACHE_KIND);
    CacheFile *file = g_new0(CacheFile, 1);
    file->path = g_build_filename(folder, digest, NULL);
    file->records =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GBytes) bytes = file_read(file->path, LARGEST_FILE, NULL);
    if (bytes)
        read_entries(file, bytes);
    return file;
}

void cache_file_free(CacheFile *file)
{
    g_free(file->path);
    g_hash_table_unref(file->records);
    g_free(file);
}

GBytes *cache_file_get(const CacheFile *file, const char *key)
{
    return g_hash_table_lookup(file->records, key);
}

void cache_file_put(CacheFile *file, const char *key, GBytes *record)
{
    if (!file->changed && g_hash_table_size(file->records) > MOST_ENTRIES)
        g_hash_table_remove_all(file->records);
    g_hash_table_insert(file->records, g_strdup(key), g_bytes_ref(record));
    file->changed = TRUE;
}

static void write_entry(gpointer key, gpointer record, gpointer data)
{
    gssize size = (gssize)g_bytes_get_size(record);
    g_string_append_printf(data, "%s %zd%c", (char *)key, size, '\0');
    g_string_append_len(data, g_bytes_get_data(record, NULL), size);
}

gboolean cache_file_save(const CacheFile *file, GError **error)
{
    if (!file->changed)
        return TRUE;
    g_autoptr(GString) data = g_string_new(NULL);
    g_hash_table_foreach(file->records, write_entry, data);
    g_autofree char *sum =
        g_compute_checksum_for_string(G_CHECKSUM_MD5, data->str, (gssize)data->len);
    g_string_prepend(data, sum);
    /* Replacing a file would wait for the disk, which the sum makes needless. */
    remove(file->path);
    return file_write(file->path, data->str, (gssize)data->len, error);
}

void cache_prune(void)
{
    g_autofree char *folder = paths_cache_dir(CACHE_KIND);
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    gint64 oldest = (g_get_real_time() - DAYS_KEPT * G_TIME_SPAN_DAY) / G_USEC_PER_SEC;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        struct stat status = {0};
        if (lstat(path, &status) == 0 && status.st_mtime < oldest)
            remove(path);
    }
}
