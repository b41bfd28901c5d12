#include "repo/repo.h"

#include <string.h>

#include "repo/data.h"
#include "util/error.h"
#include "util/text.h"

Repository *repository_new(const char *name, const char *location)
{
    Repository *repository = g_new0(Repository, 1);
    repository->name = g_strdup(name);
    repository->location = location ? url_for_display(location) : NULL;
    repository->priority = REPOSITORY_DEFAULT_PRIORITY;
    repository->data = g_new0(RepositoryData, 1);
    repository->data->source.addresses = strings_new();
    repository->data->source.excludes = strings_new();
    repository->data->source.includes = strings_new();
    repository->data->source.keys = strings_new();
    return repository;
}

void repository_free(Repository *repository)
{
    RepositoryData *data = repository->data;
    if (data->source.free_fetch_data)
        data->source.free_fetch_data(data->source.fetch_data);
    g_ptr_array_unref(data->source.addresses);
    g_ptr_array_unref(data->source.excludes);
    g_ptr_array_unref(data->source.includes);
    g_ptr_array_unref(data->source.keys);
    g_free(data->source.mirror_list);
    g_clear_pointer(&data->index, index_free);
    g_clear_pointer(&data->mirrors, g_ptr_array_unref);
    g_clear_pointer(&data->image, g_bytes_unref);
    g_clear_pointer(&data->files_image, g_bytes_unref);
    g_clear_pointer(&data->covered, g_hash_table_unref);
    g_free(data->key);
    g_free(data);
    g_clear_pointer(&repository->module_builds, g_ptr_array_unref);
    g_clear_pointer(&repository->default_streams, g_ptr_array_unref);
    g_free(repository->name);
    g_free(repository->location);
    g_free(repository);
}

RepositorySource *repository_get_source(const Repository *repository)
{
    return &repository->data->source;
}

/* People paste the address of the index as often as that of the repository. */
static void strip_index(char *address)
{
    static const char *const endings[] = {("/" INDEX_PATH), "/repodata/", "/repodata"};
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *below = g_build_filename(address, INDEX_PATH, NULL);
        if (g_str_has_suffix(address, endings[i]) && !g_file_test(below, G_FILE_TEST_EXISTS)) {
            address[strlen(address) - strlen(endings[i])] = '\0';
            return;
        }
    }
}

gboolean repository_add_address(Repository *repository, const char *address, const char *folder,
                                GError **error)
{
    char *whole = NULL;
    if (address_is_remote(address)) {
        whole = g_strdup(address);
    } else {
        g_autofree char *path = address_to_path(address);
        g_autofree char *shown = url_for_display(address);
        if (!path)
            return error_set(error, "'%s' is not an http, https, ftp or file address", shown);
        whole = g_canonicalize_filename(path, folder);
    }
    strip_index(whole);
    if (!repository->location)
        repository->location = url_for_display(whole);
    g_ptr_array_add(repository->data->source.addresses, whole);
    return TRUE;
}

gboolean repository_is_local(const Repository *repository)
{
    const GPtrArray *addresses = repository->data->source.addresses;
    return addresses->len && !address_is_remote(addresses->pdata[0]);
}

char *repository_identity(const Repository *repository)
{
    const RepositorySource *source = &repository->data->source;
    g_autofree char *excludes = strings_join(source->excludes, " ");
    g_autofree char *includes = strings_join(source->includes, " ");
    GString *identity = g_string_new(NULL);
    g_string_printf(identity, "%s\n%s\n%s", repository->location, excludes, includes);
    /* What was read unchecked must not serve --offline as if it were signed. */
    for (guint i = 0; i < source->keys->len; i++) {
        g_autofree char *key = url_for_display(source->keys->pdata[i]);
        g_string_append_printf(identity, "\n%s", key);
    }
    return g_string_free(identity, FALSE);
}

void repository_add_to_key(const Repository *repository, CacheKey *key)
{
    g_autofree char *text = g_strdup_printf("%s %d %d", repository->data->key, repository->priority,
                                            repository->module_hotfixes);
    cache_key_add(key, text);
}

gboolean repository_equal(const Repository *a, const Repository *b)
{
    g_autofree char *first = repository_identity(a);
    g_autofree char *second = repository_identity(b);
    return g_str_equal(a->name, b->name) && a->priority == b->priority &&
           a->module_hotfixes == b->module_hotfixes && g_str_equal(first, second);
}

gboolean repository_prefix_error(const Repository *repository, GError **error)
{
    /* A mistake in modules.yaml has a place, but not in a file of the user's. */
    if (error && g_error_matches(*error, OHPCGEN_ERROR, ERROR_LOCATED))
        (*error)->code = ERROR_FAILED;
    if (error && strstr((*error)->message, repository->location))
        g_prefix_error(error, "repository '%s': ", repository->name);
    else
        g_prefix_error(error, "repository '%s' at %s: ", repository->name, repository->location);
    const char *unset = repository->data->source.unset_variable;
    if (error && unset && !g_error_matches(*error, OHPCGEN_ERROR, ERROR_NETWORK)) {
        g_autofree char *message = (*error)->message;
        (*error)->message = g_strdup_printf(
            "%s\n  '$%s' has no value; if it needs one, give it under an environment's 'variables'",
            message, unset);
    }
    return FALSE;
}

gboolean repository_covers(const Repository *repository, const char *name)
{
    return !repository->data->covered || g_hash_table_contains(repository->data->covered, name);
}

gboolean repository_has_file_lists(const Repository *repository)
{
    const RepositoryData *data = repository->data;
    if (data->has_file_lists)
        return TRUE;
    return !data->index && !data->covered && repository_is_local(repository) &&
           !g_str_has_suffix(data->source.addresses->pdata[0], ".solv");
}
