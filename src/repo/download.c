#include "repo/download.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "repo/signature.h"
#include "util/error.h"
#include "util/interrupt.h"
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

/* A login is for the repository's own server, not for one that its index or `gpgkey` names. */
static const NetSettings *settings_for(RepositoryData *data, const char *url)
{
    if (data->mirrors && url_same_origin(url, data->mirrors->pdata[0]))
        return &data->source.net;
    data->net_elsewhere = data->source.net;
    data->net_elsewhere.user = data->net_elsewhere.password = NULL;
    return &data->net_elsewhere;
}

/* The path of a key or a signature, which is downloaded at once if need be. */
static char *get_small_file(Batch *batch, RepositoryData *data, const char *address, GError **error)
{
    if (!address_is_remote(address))
        return g_strdup(address);
    if (data->options.offline) {
        g_autofree char *shown = url_for_display(address);
        error_set(error, "--offline cannot download the key %s", shown);
        return NULL;
    }
    g_autofree char *path = batch_new_path(batch, "", error);
    if (!path)
        return NULL;
    g_autoptr(Download) download = download_new(address, path);
    download->settings = settings_for(data, address);
    download->limit = INDEX_LIMIT;
    return download_one(download, error) ? g_steal_pointer(&path) : NULL;
}

static GByteArray *load_keyring(Batch *batch, RepositoryData *data, GError **error)
{
    g_autoptr(GByteArray) keyring = g_byte_array_new();
    for (guint i = 0; i < data->source.keys->len; i++) {
        g_autofree char *name = url_for_display(data->source.keys->pdata[i]);
        g_autofree char *path = get_small_file(batch, data, data->source.keys->pdata[i], error);
        if (!path || !keyring_add_file(keyring, path, name, error)) {
            g_prefix_error(error, "gpgkey: ");
            return NULL;
        }
    }
    return g_steal_pointer(&keyring);
}

static gboolean check_signature(Batch *batch, RepositoryData *data, const GByteArray *keyring,
                                const char *index_path, const char *mirror, GError **error)
{
    if (!keyring->len)
        return TRUE;
    g_autofree char *address = address_join(mirror, INDEX_PATH SIGNATURE_SUFFIX);
    g_autofree char *name = url_for_display(address);
    g_autofree char *path = get_small_file(batch, data, address, error);
    if (path && access(path, R_OK) == 0)
        return signature_check(keyring, index_path, path, name, error);
    if (path)
        error_set(error, "cannot read '%s': %s", path, g_strerror(errno));
    g_prefix_error(error, "repo_gpgcheck needs a signature: ");
    return FALSE;
}

gboolean batch_check_local_signature(Batch *batch, const Repository *repository, GError **error)
{
    const char *folder = repository->data->source.addresses->pdata[0];
    g_autofree char *index = address_join(folder, INDEX_PATH);
    g_autoptr(GByteArray) keyring = load_keyring(batch, repository->data, error);
    return keyring && check_signature(batch, repository->data, keyring, index, folder, error);
}

/* The search among one repository's mirrors for a good repomd.xml. */
typedef struct {
    const Repository *repository;
    MirrorList *list; /* may be NULL */
    GByteArray *keyring;
    guint tried;        /* so many of its mirrors are ruled out */
    GString *failures;  /* a line for each index that was refused */
    Download *download; /* the batch's, while one runs */
} Search;

static void search_clear(gpointer data)
{
    Search *search = data;
    g_clear_pointer(&search->list, mirror_list_free);
    g_clear_pointer(&search->keyring, g_byte_array_unref);
    g_string_free(search->failures, TRUE);
}

static gboolean start_search(Batch *batch, Search *search, GError **error)
{
    RepositoryData *data = search->repository->data;
    if (search->download) {
        g_autofree char *name = url_for_display(search->download->url);
        if (!(search->list = mirror_list_load(search->download->path, name, error)))
            return FALSE;
    }
    data->mirrors =
        g_ptr_array_ref(search->list ? search->list->addresses : data->source.addresses);
    return (search->keyring = load_keyring(batch, data, error)) != NULL;
}

static Index *read_index(Batch *batch, const Search *search, GError **error)
{
    RepositoryData *data = search->repository->data;
    const char *path = search->download->path;
    g_autofree char *name = url_for_display(search->download->url);
    g_autoptr(Index) index = index_load(path, name, error);
    if (!index || (search->list && !mirror_list_check_index(search->list, path, name, error)) ||
        !check_signature(batch, data, search->keyring, path, data->mirrors->pdata[0], error))
        return NULL;
    return g_steal_pointer(&index);
}

/* Fails when no mirror is left to try. */
static gboolean continue_search(Batch *batch, Search *search, GError **error)
{
    RepositoryData *data = search->repository->data;
    const Download *download = search->download;
    g_autoptr(GError) fault = download->error ? g_error_copy(download->error) : NULL;
    if (!fault) {
        /* Mirrors lag by different times, so the one that served it is asked first for the rest. */
        guint served = 0;
        g_ptr_array_find_with_equal_func(download->urls, download->url, g_str_equal, &served);
        search->tried += served + 1;
        g_ptr_array_insert(data->mirrors, 0,
                           g_ptr_array_steal_index(data->mirrors, search->tried - 1));
        if ((data->index = read_index(batch, search, &fault)))
            return TRUE;
    }
    if (!download->error && search->tried < data->mirrors->len) {
        g_string_append_printf(search->failures, "%s\n", fault->message);
        return interrupt_check(error);
    }
    if (search->failures->len)
        return error_set(error, "%s%s", search->failures->str, fault->message);
    g_propagate_error(error, g_steal_pointer(&fault));
    return FALSE;
}

/* Asks for each index that is still missing, from the mirrors that are left. */
static gboolean add_index_downloads(Batch *batch, GArray *searches, GError **error)
{
    forget_downloads(batch);
    for (guint i = 0; i < searches->len; i++) {
        Search *search = &g_array_index(searches, Search, i);
        const RepositoryData *data = search->repository->data;
        search->download = NULL;
        if (!data->index &&
            !(search->download = add_download(
                  batch, search->repository, (char **)data->mirrors->pdata + search->tried,
                  data->mirrors->len - search->tried, INDEX_PATH, error)))
            return FALSE;
    }
    return TRUE;
}

gboolean batch_get_indexes(Batch *batch, const GPtrArray *repositories, GError **error)
{
    g_autoptr(GArray) searches = g_array_new(FALSE, FALSE, sizeof(Search));
    g_array_set_clear_func(searches, search_clear);
    for (guint i = 0; i < repositories->len; i++) {
        const Repository *repository = repositories->pdata[i];
        char **list = &repository->data->source.mirror_list;
        Download *download = *list ? add_download(batch, repository, list, 1, NULL, error) : NULL;
        if (*list && !download)
            return FALSE;
        Search search = {repository, .failures = g_string_new(NULL), .download = download};
        g_array_append_val(searches, search);
    }
    if (!batch_run(batch, error))
        return FALSE;
    for (guint i = 0; i < searches->len; i++) {
        if (!start_search(batch, &g_array_index(searches, Search, i), error))
            return repository_prefix_error(repositories->pdata[i], error);
    }
    while (add_index_downloads(batch, searches, error)) {
        if (!batch->downloads)
            return TRUE;
        download_all(batch->downloads, NULL);
        for (guint i = 0; i < searches->len; i++) {
            Search *search = &g_array_index(searches, Search, i);
            if (search->download && !continue_search(batch, search, error))
                return repository_prefix_error(search->repository, error);
        }
    }
    return FALSE;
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
    file->verified = checksum_type_from_name(file->checksum_type, &download->digest_type);
    if (file->verified)
        download->expected_digest = g_strdup(file->checksum);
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
    if (file->base)
        download->settings = settings_for(data, file->base);
    download->limit = METADATA_LIMIT;
    expect_checksum(download, file);
    file->path = g_strdup(download->path);
    return TRUE;
}
