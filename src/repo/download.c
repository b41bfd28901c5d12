#include "repo/download.h"

#include <string.h>

#include "util/error.h"
#include "util/text.h"

static void forget_downloads(Batch *batch)
{
    g_clear_pointer(&batch->downloads, g_ptr_array_unref);
    g_clear_pointer(&batch->owners, g_ptr_array_unref);
}

void batch_clear(Batch *batch)
{
    forget_downloads(batch);
    g_clear_pointer(&batch->scratch, scratch_free);
}

char *batch_new_path(Batch *batch, const char *suffix, GError **error)
{
    if (!batch->scratch && !(batch->scratch = scratch_new(NULL, error)))
        return NULL;
    return g_strdup_printf("%s/%u%s", batch->scratch->path, batch->files_made++, suffix);
}

/* `relative` is NULL when the addresses are those of the file itself. */
static Download *add_download(Batch *batch, const Repository *repository, char *const *addresses,
                              guint count, const char *relative, GError **error)
{
    /* The suffix says how it is packed. */
    const char *dot = relative ? strrchr(relative, '.') : NULL;
    g_autofree char *path =
        batch_new_path(batch, dot && file_name_is_plain(dot + 1) ? dot : "", error);
    if (!path)
        return NULL;
    Download *download = NULL;
    for (guint i = 0; i < count; i++) {
        g_autofree char *url =
            relative ? address_join(addresses[i], relative) : g_strdup(addresses[i]);
        if (download)
            g_ptr_array_add(download->urls, g_steal_pointer(&url));
        else
            download = download_new(url, path);
    }
    g_assert(download);
    download->settings = &repository->data->source.net;
    download->limit = INDEX_LIMIT;
    if (!batch->downloads) {
        batch->downloads = g_ptr_array_new_with_free_func((GDestroyNotify)download_free);
        batch->owners = g_ptr_array_new();
    }
    g_ptr_array_add(batch->downloads, download);
    g_ptr_array_add(batch->owners, (gpointer)repository);
    return download;
}

gboolean batch_run(Batch *batch, GError **error)
{
    if (!batch->downloads || download_all(batch->downloads, error))
        return TRUE;
    for (guint i = 0; i < batch->downloads->len; i++) {
        if (((Download *)batch->downloads->pdata[i])->error)
            return repository_prefix_error(batch->owners->pdata[i], error);
    }
    return FALSE;
}

static gboolean read_mirror_list(RepositoryData *data, const Download *download, GError **error)
{
    g_autofree char *name = url_for_display(download->url);
    data->mirrors = mirror_list_load(download->path, name, error);
    return data->mirrors != NULL;
}

static gboolean read_index(RepositoryData *data, const Download *download, GError **error)
{
    /* Mirrors lag by different times, so the one that served the index is asked first for the rest.
     */
    guint served = 0;
    g_ptr_array_find_with_equal_func(download->urls, download->url, g_str_equal, &served);
    g_ptr_array_insert(data->mirrors, 0, g_ptr_array_steal_index(data->mirrors, served));
    g_autofree char *name = url_for_display(download->url);
    data->index = index_load(download->path, name, error);
    return data->index != NULL;
}

static gboolean run_and_read(Batch *batch,
                             gboolean (*read)(RepositoryData *, const Download *, GError **),
                             GError **error)
{
    gboolean ok = batch_run(batch, error);
    for (guint i = 0; ok && batch->downloads && i < batch->downloads->len; i++) {
        const Repository *repository = batch->owners->pdata[i];
        ok = read(repository->data, batch->downloads->pdata[i], error) ||
             repository_prefix_error(repository, error);
    }
    forget_downloads(batch);
    return ok;
}

gboolean batch_get_indexes(Batch *batch, const GPtrArray *repositories, GError **error)
{
    for (guint i = 0; i < repositories->len; i++) {
        const Repository *repository = repositories->pdata[i];
        RepositorySource *source = &repository->data->source;
        if (!source->mirror_list)
            repository->data->mirrors = g_ptr_array_ref(source->addresses);
        else if (!add_download(batch, repository, &source->mirror_list, 1, NULL, error))
            return FALSE;
    }
    if (!run_and_read(batch, read_mirror_list, error))
        return FALSE;
    for (guint i = 0; i < repositories->len; i++) {
        const Repository *repository = repositories->pdata[i];
        const GPtrArray *mirrors = repository->data->mirrors;
        Download *download = add_download(batch, repository, (char **)mirrors->pdata, mirrors->len,
                                          INDEX_PATH, error);
        if (!download)
            return FALSE;
        download->refuse_html = TRUE;
    }
    return run_and_read(batch, read_index, error);
}

char *metadata_local_path(const Repository *repository, const MetadataFile *file)
{
    if (!repository_is_local(repository) || (file->base && address_is_remote(file->base)))
        return NULL;
    const char *root = repository->data->source.addresses->pdata[0];
    g_autofree char *base = file->base ? address_to_path(file->base) : NULL;
    g_autofree char *folder = g_canonicalize_filename(base ? base : ".", root);
    return g_build_filename(folder, file->href, NULL);
}

/* With the checksum, a mirror that is out of date gives way to the next. */
static void expect_checksum(Download *download, MetadataFile *file)
{
    static const char *const names[] = {
        [G_CHECKSUM_MD5] = "md5",       [G_CHECKSUM_SHA1] = "sha1",
        [G_CHECKSUM_SHA256] = "sha256", [G_CHECKSUM_SHA512] = "sha512",
        [G_CHECKSUM_SHA384] = "sha384",
    };
    for (gsize type = 0; type < G_N_ELEMENTS(names); type++) {
        if (g_str_equal(names[type], file->checksum_type)) {
            download->digest_type = type;
            download->expected_digest = g_strdup(file->checksum);
            file->verified = TRUE;
        }
    }
}

gboolean batch_add_file(Batch *batch, const Repository *repository, MetadataFile *file,
                        GError **error)
{
    if (!file)
        return TRUE;
    g_free(file->path);
    file->path = metadata_local_path(repository, file);
    if (file->path)
        return TRUE;
    RepositoryData *data = repository->data;
    if (file->base && !address_is_remote(file->base))
        return error_set(error, "the xml:base of '%s' is not an http, https or ftp address",
                         file->href);
    if (data->options.offline)
        return error_set(error, "'%s' is not in the cache; run once without --offline", file->href);
    Download *download = file->base
                             ? add_download(batch, repository, &file->base, 1, file->href, error)
                             : add_download(batch, repository, (char **)data->mirrors->pdata,
                                            data->mirrors->len, file->href, error);
    if (!download)
        return FALSE;
    /* A login is for the repository's own server, not for one that its index names. */
    if (file->base && !(data->mirrors && url_same_origin(file->base, data->mirrors->pdata[0]))) {
        data->net_elsewhere = data->source.net;
        data->net_elsewhere.user = data->net_elsewhere.password = NULL;
        download->settings = &data->net_elsewhere;
    }
    download->limit = METADATA_LIMIT;
    expect_checksum(download, file);
    file->path = g_strdup(download->path);
    return TRUE;
}
