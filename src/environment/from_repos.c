/* The repositories that --repo or the settings list. */
#include <string.h>

#include "environment/source.h"
#include "repo/dot_repo_file.h"
#include "repo/index.h"
#include "util/error.h"
#include "util/text.h"

static gboolean name_is_taken(const Platform *platform, const char *name)
{
    for (guint i = 0; i < platform->repositories->len; i++) {
        if (g_str_equal(((Repository *)platform->repositories->pdata[i])->name, name))
            return TRUE;
    }
    return g_str_equal(name, WORKSPACE_REPOSITORY);
}

void platform_add_repository(Platform *platform, EnvironmentSource *source, Repository *repository)
{
    g_autofree char *wanted = g_strdup(repository->name);
    for (int number = 2; name_is_taken(platform, repository->name); number++) {
        g_free(repository->name);
        repository->name = g_strdup_printf("%s-%d", wanted, number);
    }
    /* One that is ready already is a snapshot's, whose content its address does not tell. */
    for (guint i = 0; !repository->is_ready && i < source->repositories->len; i++) {
        if (repository_equal(source->repositories->pdata[i], repository)) {
            g_ptr_array_add(platform->repositories, source->repositories->pdata[i]);
            repository_free(repository);
            return;
        }
    }
    g_ptr_array_add(source->repositories, repository);
    g_ptr_array_add(platform->repositories, repository);
}

/* The last part of its address that tells it from others: BaseOS in 9/BaseOS/x86_64/os. */
static char *name_after(const char *location, const char *arch)
{
    g_autofree char *path = g_strndup(location, strcspn(location, "?"));
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (guint left = g_strv_length(parts); left; left--) {
        const char *part = parts[left - 1];
        gboolean follows_arch = left > 1 && g_str_equal(parts[left - 2], arch);
        if (*part && !g_str_equal(part, arch) && !(follows_arch && g_str_equal(part, "os")))
            return g_strdup(part);
    }
    return g_strdup(location);
}

static void apply_entry(Repository *repository, const Node *entry)
{
    const char *priority = node_get_text(entry, "priority", NULL);
    if (priority)
        repository->priority = (int)strtol(priority, NULL, 10);
    repository->module_hotfixes =
        node_get_flag(entry, "module_hotfixes", repository->module_hotfixes);
    g_ptr_array_extend_and_steal(repository_get_source(repository)->excludes,
                                 node_strings(node_get(entry, "exclude")));
}

typedef struct {
    const char *address;
    const char *folder; /* that a path is relative to; NULL for the current one */
    const char *name;   /* may be NULL */
    const Node *entry;  /* may be NULL */
} Listing;

static GPtrArray *open_listing(const Listing *listing, const Platform *platform,
                               const EnvironmentSource *source, const RepoVariables *variables,
                               GError **error)
{
    g_autoptr(Repository) repository = repository_new(listing->name, NULL);
    if (!repository_add_address(repository, listing->address, listing->folder, error))
        return NULL;
    const char *address = repository_get_source(repository)->addresses->pdata[0];
    if (repo_file_is_at(address))
        return repo_file_load(address, variables, &source->options, error);
    if (!repository->name)
        repository->name = name_after(repository->location, platform->arch);
    GPtrArray *alone = g_ptr_array_new_with_free_func((GDestroyNotify)repository_free);
    g_ptr_array_add(alone, g_steal_pointer(&repository));
    return alone;
}

static gboolean add_listing(const Listing *listing, Platform *platform, EnvironmentSource *source,
                            const RepoVariables *variables, GError **error)
{
    g_autoptr(GPtrArray) repositories = open_listing(listing, platform, source, variables, error);
    while (repositories && repositories->len) {
        Repository *repository = g_ptr_array_steal_index(repositories, 0);
        apply_entry(repository, listing->entry);
        platform_add_repository(platform, source, repository);
    }
    return repositories != NULL;
}

/* ADDRESS or NAME=ADDRESS. A path that exists is taken as it is. */
static gboolean add_typed(const char *typed, Platform *platform, EnvironmentSource *source,
                          const RepoVariables *variables, GError **error)
{
    const char *equals = g_file_test(typed, G_FILE_TEST_EXISTS) ? NULL : strchr(typed, '=');
    g_autofree char *name = equals ? g_strndup(typed, equals - typed) : NULL;
    if (name && file_name_is_plain(name))
        typed = equals + 1;
    else
        g_clear_pointer(&name, g_free);
    if (!*typed)
        return error_set_code(error, ERROR_USAGE, "--repo takes an address or a path");
    g_autofree char *address = g_file_test(typed, G_FILE_TEST_EXISTS)
                                   ? g_canonicalize_filename(typed, NULL)
                                   : repo_variables_expand(typed, variables, NULL, error);
    return address &&
           add_listing(&(Listing){address, NULL, name}, platform, source, variables, error);
}

static gboolean add_entry(const Node *entry, Platform *platform, EnvironmentSource *source,
                          const EnvironmentSettings *settings, GError **error)
{
    const Node *url = entry->text ? entry : node_get(entry, "url");
    g_autofree char *address = environment_expand(settings, url, error);
    g_autofree char *folder = setting_resolve_path(&(Node){.position = url->position, .text = "."});
    const Listing listing = {address, folder, node_get_text(entry, "name", NULL), entry};
    return address && add_listing(&listing, platform, source, &settings->variables, error);
}

gboolean platform_add_listed(Platform *platform, EnvironmentSource *source,
                             const EnvironmentSettings *settings, GError **error)
{
    for (guint i = 0; i < source->addresses->len; i++) {
        if (!add_typed(source->addresses->pdata[i], platform, source, &settings->variables, error))
            return FALSE;
    }
    for (guint i = 0; i < settings->repos->len; i++) {
        if (!add_entry(settings->repos->pdata[i], platform, source, settings, error))
            return FALSE;
    }
    return TRUE;
}
