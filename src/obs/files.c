#include "obs/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "util/error.h"
#include "util/file.h"

#define MANIFEST_FORMAT 1

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static void file_free(gpointer data)
{
    ObsFile *file = data;
    g_free(file->name);
    g_free(file->md5);
    g_free(file->sha256);
    g_free(file->text);
    g_free(file->path);
    g_free(file);
}

GPtrArray *obs_files_new(void)
{
    return g_ptr_array_new_with_free_func(file_free);
}

/* The files are kept in order of name. This is where `name` is, or would go. */
static guint locate(const GPtrArray *files, const char *name)
{
    guint low = 0;
    for (guint high = files->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (strcmp(((ObsFile *)files->pdata[middle])->name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ObsFile *obs_files_find(const GPtrArray *files, const char *name)
{
    guint at = locate(files, name);
    ObsFile *file = at < files->len ? files->pdata[at] : NULL;
    return file && g_str_equal(file->name, name) ? file : NULL;
}

ObsFile *obs_files_add(GPtrArray *files, const char *name, const char *md5, const char *sha256)
{
    ObsFile *file = g_new(ObsFile, 1);
    *file = (ObsFile){g_strdup(name), g_strdup(md5), sha256 ? g_ascii_strdown(sha256, -1) : NULL};
    guint at = locate(files, name);
    if (obs_files_find(files, name))
        g_ptr_array_remove_index(files, at);
    g_ptr_array_insert(files, (int)at, file);
    return file;
}

ObsFile *obs_files_add_text(GPtrArray *files, const char *name, const char *text)
{
    ObsFile *file = obs_files_add(files, name, NULL, NULL);
    file->md5 = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
    file->sha256 = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    file->size = strlen(text);
    file->text = g_strdup(text);
    return file;
}

ObsFile *obs_files_add_copy(GPtrArray *files, const ObsFile *file)
{
    ObsFile *copy = obs_files_add(files, file->name, file->md5, file->sha256);
    copy->size = file->size;
    copy->text = g_strdup(file->text);
    copy->path = g_strdup(file->path);
    copy->source = file->source;
    return copy;
}

gboolean obs_file_set_path(ObsFile *file, const char *path, GError **error)
{
    g_autoptr(FILE) stream = fopen(path, "rbe");
    g_autoptr(GChecksum) md5 = g_checksum_new(G_CHECKSUM_MD5);
    g_autoptr(GChecksum) sha256 = g_checksum_new(G_CHECKSUM_SHA256);
    guchar block[64 * KIB];
    file->size = 0;
    while (stream && !feof(stream) && !ferror(stream)) {
        gsize size = fread(block, 1, sizeof block, stream);
        g_checksum_update(md5, block, (gssize)size);
        g_checksum_update(sha256, block, (gssize)size);
        file->size += size;
    }
    if (!stream || ferror(stream))
        return error_set(error, "cannot read '%s': %s", path, g_strerror(errno));
    if (file->sha256 && !g_str_equal(file->sha256, g_checksum_get_string(sha256)))
        return error_set(error, "'%s' has the wrong checksum\n  expected %s\n  found    %s", path,
                         file->sha256, g_checksum_get_string(sha256));
    g_free(file->md5);
    g_free(file->sha256);
    g_free(file->path);
    file->md5 = g_strdup(g_checksum_get_string(md5));
    file->sha256 = g_strdup(g_checksum_get_string(sha256));
    file->path = g_strdup(path);
    return TRUE;
}

char *obs_files_srcmd5(const GPtrArray *files)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        const ObsFile *file = files->pdata[i];
        g_string_append_printf(lines, "%s  %s\n", file->md5, file->name);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, lines->str, -1);
}

void obs_files_add_to_key(const GPtrArray *files, CacheKey *key)
{
    for (guint i = 0; files && i < files->len; i++) {
        const ObsFile *file = files->pdata[i];
        cache_key_add(key, file->name);
        cache_key_add(key, file->sha256 ? file->sha256 : "");
    }
}

char *obs_manifest_text(const GPtrArray *files)
{
    json_t *entries = json_object();
    for (guint i = 0; i < files->len; i++) {
        const ObsFile *file = files->pdata[i];
        json_object_set_new(entries, file->name,
                            json_pack("{ss?ss?}", "md5", file->md5, "sha256", file->sha256));
    }
    g_autoptr(json_t) manifest = json_pack("{siso}", "format", MANIFEST_FORMAT, "files", entries);
    g_autofree char *text = json_dumps(manifest, JSON_INDENT(1));
    return g_strconcat(text, "\n", NULL);
}

GPtrArray *obs_manifest_parse(const char *text, GError **error)
{
    g_autoptr(json_t) manifest = json_loads(text, 0, NULL);
    if (json_integer_value(json_object_get(manifest, "format")) > MANIFEST_FORMAT) {
        error_set(error, "its " OBS_MANIFEST " was written by a later ohpcgen; upgrade this one");
        return NULL;
    }
    GPtrArray *files = obs_files_new();
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach(json_object_get(manifest, "files"), name, entry)
    {
        const char *md5 = json_string_value(json_object_get(entry, "md5"));
        if (md5)
            obs_files_add(files, name, md5, json_string_value(json_object_get(entry, "sha256")));
    }
    return files;
}
