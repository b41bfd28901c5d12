#include "util/cache_file.h"

#include <string.h>

#include "util/cache.h"

/* An entry is a run of "KEY SIZE", a NUL and a record. */
#define MOST_RECORDS 4096 /* past it, only those that this run has used are kept */
#define DAYS_KEPT 30

struct CacheFile {
    const char *kind;
    char *key;
    GHashTable *records;
    GHashTable *used; /* the keys of those that were asked for or put in */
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

CacheFile *cache_file_open(const char *kind, const char *key)
{
    CacheFile *file = g_new0(CacheFile, 1);
    file->kind = kind;
    file->key = g_strdup(key);
    file->used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    file->records =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GBytes) mapped = cache_read(kind, key);
    if (!mapped)
        return file;
    /* A mapping that stayed for each file would make every fork dearer. */
    g_autoptr(GBytes) copy = g_bytes_new(g_bytes_get_data(mapped, NULL), g_bytes_get_size(mapped));
    read_records(file, copy);
    return file;
}

void cache_file_free(CacheFile *file)
{
    g_free(file->key);
    g_hash_table_unref(file->records);
    g_hash_table_unref(file->used);
    g_free(file);
}

GBytes *cache_file_get(const CacheFile *file, const char *key)
{
    g_hash_table_add(file->used, g_strdup(key));
    return g_hash_table_lookup(file->records, key);
}

void cache_file_put(CacheFile *file, const char *key, GBytes *record)
{
    g_hash_table_add(file->used, g_strdup(key));
    g_hash_table_insert(file->records, g_strdup(key), g_bytes_ref(record));
    file->changed = TRUE;
}

gboolean cache_file_is_changed(const CacheFile *file)
{
    return file->changed;
}

static gboolean save(const CacheFile *file)
{
    g_autoptr(GString) data = g_string_new(NULL);
    gboolean is_full = g_hash_table_size(file->records) > MOST_RECORDS;
    GHashTableIter each;
    gpointer key = NULL;
    gpointer record = NULL;
    for (g_hash_table_iter_init(&each, file->records);
         g_hash_table_iter_next(&each, &key, &record);) {
        if (is_full && !g_hash_table_contains(file->used, key))
            continue;
        gssize size = (gssize)g_bytes_get_size(record);
        g_string_append_printf(data, "%s %zd%c", (char *)key, size, '\0');
        g_string_append_len(data, g_bytes_get_data(record, NULL), size);
    }
    return cache_write(file->kind, file->key, data->str, data->len, NULL);
}

void cache_files_save(const GList *files)
{
    const char *written = NULL;
    for (; files; files = files->next) {
        const CacheFile *file = files->data;
        if (file->changed && !save(file))
            return;
        written = file->changed ? file->kind : written;
    }
    if (written)
        cache_prune(written, DAYS_KEPT);
}
