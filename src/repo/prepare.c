#include "repo/prepare.h"

#include <errno.h>
#include <unistd.h>

#include "repo/cache.h"
#include "repo/convert.h"
#include "repo/download.h"
#include "repo/image.h"
#include "repo/modules.h"
#include "util/cache.h"
#include "util/error.h"
#include "util/progress.h"
#include "util/text.h"

#define DEEPEST_FOLDER 16

static void key_add_file(CacheKey *key, const char *path)
{
    cache_key_add(key, path);
    cache_key_add_stamp(key, path);
}

static void key_add_index(CacheKey *key, const Repository *repository)
{
    const Index *index = repository->data->index;
    const MetadataFile *files[] = {index->primary, index->filelists, index->modules};
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        cache_key_add(key, files[i] ? files[i]->checksum : "");
        g_autofree char *path = files[i] ? metadata_local_path(repository, files[i]) : NULL;
        if (path)
            key_add_file(key, path);
    }
}

static gboolean find_rpms(const char *folder, int depth, GPtrArray *paths, GError **error)
{
    if (access(folder, R_OK | X_OK) != 0)
        return error_set(error, "cannot read '%s': %s", folder, g_strerror(errno));
    if (depth > DEEPEST_FOLDER)
        return error_set(error, "'%s' is more than %d folders deep", folder, DEEPEST_FOLDER);
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name == '.')
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (!find_rpms(path, depth + 1, paths, error))
                return FALSE;
        } else if (g_str_has_suffix(name, ".rpm") && !g_str_has_suffix(name, ".delta.rpm")) {
            g_ptr_array_add(paths, g_steal_pointer(&path));
        }
    }
    return TRUE;
}

gboolean folder_find_rpms(const char *folder, GPtrArray *paths, GError **error)
{
    return find_rpms(folder, 0, paths, error);
}

static gboolean find_local_files(Conversion *conversion, GError **error)
{
    RepositoryData *data = conversion->repository->data;
    const char *path = data->source.addresses->pdata[0];
    g_autofree char *metadata = g_build_filename(path, "repodata", NULL);
    g_autofree char *index = g_build_filename(path, INDEX_PATH, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_ptr_array_add(conversion->paths, g_strdup(path));
        return TRUE;
    }
    if (g_file_test(metadata, G_FILE_TEST_IS_DIR))
        return (data->index = index_load(index, index, error)) != NULL;
    return find_rpms(path, 0, conversion->paths, error) &&
           (conversion->paths->len ||
            error_set(error, "'%s' has neither " INDEX_PATH " nor any RPM", path));
}

static gboolean fetch_metadata(Conversion *conversion, Batch *batch, CacheKey *key, GError **error)
{
    const RepositorySource *source = &conversion->repository->data->source;
    g_autofree char *path = batch_new_path(batch, "", error);
    progress_show("fetching %s", conversion->repository->name);
    gboolean fetched = path && source->fetch(source->fetch_data, path, error);
    progress_clear();
    if (!fetched || !g_file_test(path, G_FILE_TEST_EXISTS))
        return fetched;
    g_autoptr(GBytes) content = file_map(path, error);
    if (!content)
        return FALSE;
    cache_key_add(key, "fetched");
    cache_key_add_bytes(key, content);
    g_ptr_array_add(conversion->paths, g_steal_pointer(&path));
    return TRUE;
}

/* Sets the conversion's key. A remote repository's index is there already. */
static gboolean make_key(Conversion *conversion, const char *identity, Batch *batch, GError **error)
{
    const Repository *repository = conversion->repository;
    g_autoptr(CacheKey) key = cache_key_new();
    cache_key_add(key, identity);
    if (repository->data->source.fetch && !fetch_metadata(conversion, batch, key, error))
        return FALSE;
    if (repository_is_local(repository)) {
        if (!find_local_files(conversion, error) ||
            !batch_check_local_signature(batch, repository, error))
            return FALSE;
        for (guint i = 0; i < conversion->paths->len; i++)
            key_add_file(key, conversion->paths->pdata[i]);
    }
    if (repository->data->index)
        key_add_index(key, repository);
    conversion->key = g_strdup(cache_key_get(key));
    return TRUE;
}

/* Takes `image`, and makes the repository ready with it. */
static void set_image(Repository *repository, GBytes *image)
{
    g_autoptr(json_t) header = image_read_header(image);
    repository->data->image = image;
    repository->data->has_file_lists = json_is_true(json_object_get(header, "file_lists"));
    repository->is_ready = TRUE;
    repository->data->key = g_strdup(json_string_value(json_object_get(header, "key")));
    modules_read(header, repository);
}

/* Makes it ready from the cache, or else adds it to `conversions` and its files to `batch`. */
static gboolean plan(Repository *repository, Batch *batch, GPtrArray *conversions, GError **error)
{
    const RepositoryData *data = repository->data;
    g_autofree char *identity = repository_identity(repository);
    g_autoptr(Conversion) conversion = conversion_new(repository);
    gboolean unseen = data->options.offline && !repository_is_local(repository);
    if (!unseen && !make_key(conversion, identity, batch, error))
        return FALSE;
    GBytes *image = data->options.no_cache ? NULL : repo_cache_get_image(identity, conversion->key);
    if (image) {
        g_info("repository '%s' is in the cache", repository->name);
        set_image(repository, image);
        return TRUE;
    }
    if (unseen)
        return repo_cache_miss("its metadata", error);
    g_info("reading repository '%s' at %s", repository->name, repository->location);
    g_ptr_array_add(conversions, g_steal_pointer(&conversion));
    return !data->index || (batch_add_file(batch, repository, data->index->primary, error) &&
                            batch_add_file(batch, repository, data->index->modules, error));
}

static gboolean convert_all(const GPtrArray *conversions, Batch *batch,
                            const RepositoryOptions *options, GError **error)
{
    if (!conversions->len)
        return TRUE;
    if (!batch->scratch && !(batch->scratch = scratch_new(NULL, error)))
        return FALSE;
    gboolean ok = batch_run(batch, error) &&
                  conversions_run(conversions, batch->scratch, options->jobs, error);
    /* What was read is worth keeping even when another repository failed. */
    for (guint i = 0; i < conversions->len; i++) {
        Conversion *conversion = conversions->pdata[i];
        g_autofree char *identity = repository_identity(conversion->repository);
        if (conversion->image && !options->no_cache)
            repo_cache_put_image(identity, conversion->image);
        if (conversion->image)
            set_image(conversion->repository, g_steal_pointer(&conversion->image));
    }
    return ok;
}

gboolean repositories_prepare(const GPtrArray *repositories, const RepositoryOptions *options,
                              GError **error)
{
    g_autoptr(GPtrArray) remote = g_ptr_array_new();
    for (guint i = 0; i < repositories->len; i++) {
        const Repository *repository = repositories->pdata[i];
        RepositoryData *data = repository->data;
        if (repository->is_ready)
            continue;
        data->options = *options;
        g_clear_pointer(&data->index, index_free);
        g_clear_pointer(&data->mirrors, g_ptr_array_unref);
        if (!options->offline && !data->source.fetch && !repository_is_local(repository))
            g_ptr_array_add(remote, (gpointer)repository);
    }
    g_auto(Batch) batch = {0};
    if (!batch_get_indexes(&batch, remote, error))
        return FALSE;
    g_autoptr(GPtrArray) conversions =
        g_ptr_array_new_with_free_func((GDestroyNotify)conversion_free);
    for (guint i = 0; i < repositories->len; i++) {
        Repository *repository = repositories->pdata[i];
        if (!repository->is_ready && !plan(repository, &batch, conversions, error))
            return repository_prefix_error(repository, error);
    }
    return convert_all(conversions, &batch, options, error);
}

gboolean repository_prepare_files(const Repository *repository, GError **error)
{
    RepositoryData *data = repository->data;
    g_autofree char *packages = repository_identity(repository);
    g_autofree char *identity = g_strconcat("files\n", packages, NULL);
    if (!data->options.no_cache && (data->files_image = repo_cache_get_image(identity, data->key)))
        return TRUE;
    if (!data->index)
        return repo_cache_miss("a dependency on a path needs its filelists.xml, which", error);

    g_info("reading the file lists of repository '%s'", repository->name);
    g_auto(Batch) batch = {0};
    if (!batch_add_file(&batch, repository, data->index->filelists, error) ||
        (batch.downloads && !download_all(batch.downloads, error)))
        return FALSE;
    progress_show("reading the file lists of %s", repository->name);
    data->files_image = convert_file_lists(repository, error);
    progress_clear();
    if (data->files_image && !data->options.no_cache)
        repo_cache_put_image(identity, data->files_image);
    return data->files_image != NULL;
}
