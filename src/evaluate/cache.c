#include "evaluate/cache.h"

#include <string.h>

#include "util/cache.h"

/* An entry is a run of "KEY SIZE", a NUL and a record. Its key covers this program, and so the
 * format. */
#define CACHE_KIND "evaluations-1"
#define MOST_RECORDS 4096
#define DAYS_KEPT 30

struct CacheFile {
    char *key;
    GHashTable *records;
    gboolean changed;
};

static void read_records(CacheFile *file, GBytes *bytes)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    for (gsize at = 0; at < size;) {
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

CacheFile *cache_file_open(const char *key)
{
    CacheFile *file = g_new0(CacheFile, 1);
    file->key = g_strdup(key);
    file->records =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GBytes) mapped = cache_read(CACHE_KIND, key);
    if (!mapped)
        return file;
    /* A mapping that stayed for each spec would make every fork dearer. */
    g_autoptr(GBytes) copy = g_bytes_new(g_bytes_get_data(mapped, NULL), g_bytes_get_size(mapped));
    read_records(file, copy);
    return file;
}

void cache_file_free(CacheFile *file)
{
    g_free(file->key);
    g_hash_table_unref(file->records);
    g_free(file);
}

GBytes *cache_file_get(const CacheFile *file, const char *key)
{
    return g_hash_table_lookup(file->records, key);
}

void cache_file_put(CacheFile *file, const char *key, GBytes *record)
{
    if (!file->changed && g_hash_table_size(file->records) > MOST_RECORDS)
        g_hash_table_remove_all(file->records);
    g_hash_table_insert(file->records, g_strdup(key), g_bytes_ref(record));
    file->changed = TRUE;
}

gboolean cache_file_is_changed(const CacheFile *file)
{
    return file->changed;
}

static void write_record(gpointer key, gpointer record, gpointer data)
{
    gssize size = (gssize)g_bytes_get_size(record);
    g_string_append_printf(data, "%s %zd%c", (char *)key, size, '\0');
    g_string_append_len(data, g_bytes_get_data(record, NULL), size);
}

void cache_files_save(GHashTable *files)
{
    g_autoptr(GList) all = g_hash_table_get_values(files);
    gboolean has_written = FALSE;
    for (GList *link = all; link; link = link->next) {
        const CacheFile *file = link->data;
        if (!file->changed)
            continue;
        g_autoptr(GString) data = g_string_new(NULL);
        g_hash_table_foreach(file->records, write_record, data);
        if (!cache_write(CACHE_KIND, file->key, data->str, data->len, NULL))
            return;
        has_written = TRUE;
    }
    if (has_written)
        cache_prune(CACHE_KIND, DAYS_KEPT);
}
