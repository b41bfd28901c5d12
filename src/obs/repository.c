#include "obs/repository.h"

#include <string.h>

#include "obs/config_block.h"
#include "obs/xml.h"
#include "util/error.h"
#include "util/pattern.h"
#include "util/text.h"

#define LONGEST_PATH 200
#define LARGEST_METADATA (G_GUINT64_CONSTANT(4) << 30)

static void path_free(gpointer data)
{
    ObsPath *path = data;
    g_free(path->project);
    g_free(path->repository);
    g_free(path);
}

void obs_path_add(GPtrArray *paths, const char *project, const char *repository)
{
    for (guint i = 0; i < paths->len; i++) {
        const ObsPath *path = paths->pdata[i];
        if (g_str_equal(path->project, project) && g_str_equal(path->repository, repository))
            return;
    }
    ObsPath *path = g_new(ObsPath, 1);
    *path = (ObsPath){g_strdup(project), g_strdup(repository)};
    g_ptr_array_add(paths, path);
}

static void repository_free(gpointer data)
{
    ObsRepository *repository = data;
    g_free(repository->name);
    g_ptr_array_unref(repository->path);
    g_ptr_array_unref(repository->arches);
    g_free(repository);
}

GPtrArray *obs_repositories_new(void)
{
    return g_ptr_array_new_with_free_func(repository_free);
}

ObsRepository *obs_repositories_add(GPtrArray *repositories, const char *name)
{
    ObsRepository *repository = g_new(ObsRepository, 1);
    *repository =
        (ObsRepository){g_strdup(name), g_ptr_array_new_with_free_func(path_free), strings_new()};
    g_ptr_array_add(repositories, repository);
    return repository;
}

GPtrArray *obs_list_repositories(ObsClient *client, const char *project, GError **error)
{
    g_autofree char *route = obs_route("/source/%s/_meta", project);
    g_autoptr(GBytes) meta =
        obs_send(client, &(ObsRequest){.route = route, .root = "project"}, error);
    return meta ? obs_parse_repositories(client, meta, error) : NULL;
}

GPtrArray *obs_parse_repositories(const ObsClient *client, GBytes *meta, GError **error)
{
    g_autoptr(xmlDoc) document = xml_parse(meta, "project", obs_client_get_api(client), error);
    if (!document)
        return NULL;
    GPtrArray *repositories = obs_repositories_new();
    XML_FOR_EACH (node, xml_root(document), "repository") {
        ObsRepository *repository =
            obs_repositories_add(repositories, xml_attribute(node, "name", ""));
        XML_FOR_EACH (path, node, "path")
            obs_path_add(repository->path, xml_attribute(path, "project", ""),
                         xml_attribute(path, "repository", ""));
        XML_FOR_EACH (arch, node, "arch")
            strings_add_once(repository->arches, xml_text(arch));
    }
    return repositories;
}

const ObsRepository *obs_repositories_find(const GPtrArray *repositories, const char *name)
{
    for (guint i = 0; i < repositories->len; i++)
        if (g_str_equal(((ObsRepository *)repositories->pdata[i])->name, name))
            return repositories->pdata[i];
    return NULL;
}

char *obs_explain_missing_repository(const GPtrArray *repositories, const char *project,
                                     const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < repositories->len; i++)
        g_ptr_array_add(names, ((ObsRepository *)repositories->pdata[i])->name);
    g_autofree char *hint = text_suggest(name, names);
    return g_strdup_printf("project '%s' has no repository '%s'%s", project, name, hint);
}

static const ObsRepository *find_repository(const GPtrArray *repositories, const ObsPath *wanted,
                                            GError **error)
{
    const ObsRepository *found = obs_repositories_find(repositories, wanted->repository);
    if (!found) {
        g_autofree char *reason =
            obs_explain_missing_repository(repositories, wanted->project, wanted->repository);
        error_set(error, "%s", reason);
    }
    return found;
}

GPtrArray *obs_list_interconnects(ObsClient *client, GError **error)
{
    g_autofree char *route = obs_route("/search/project?match=%s", "starts-with(remoteurl,'http')");
    g_autoptr(xmlDoc) collection = obs_get_xml(client, route, "collection", error);
    if (!collection)
        return NULL;
    GPtrArray *names = strings_new();
    XML_FOR_EACH (project, xml_root(collection), "project")
        strings_add_once(names, xml_attribute(project, "name", ""));
    strings_sort(names);
    return names;
}

GPtrArray *obs_expand_path(ObsClient *client, const char *project, const char *repository,
                           const ObsDraft *draft, GError **error)
{
    g_autoptr(GPtrArray) expanded = g_ptr_array_new_with_free_func(path_free);
    g_autoptr(GPtrArray) followed = g_ptr_array_new_with_free_func(path_free);
    obs_path_add(expanded, project, repository);
    obs_path_add(followed, project, repository);
    for (guint step = 0; step < followed->len; step++) {
        if (step == LONGEST_PATH) {
            error_set(error, "the path of %s/%s is longer than the limit of %d", project,
                      repository, LONGEST_PATH);
            return NULL;
        }
        const ObsPath *at = followed->pdata[step];
        g_autoptr(GPtrArray) repositories = draft && g_str_equal(at->project, project)
                                                ? g_ptr_array_ref(draft->repositories)
                                                : obs_list_repositories(client, at->project, error);
        if (!repositories && step == 0)
            obs_advise_on_absent_project(error);
        const ObsRepository *found = repositories ? find_repository(repositories, at, error) : NULL;
        if (!found)
            return NULL;
        for (guint i = 0; i < found->path->len; i++) {
            const ObsPath *path = found->path->pdata[i];
            obs_path_add(expanded, path->project, path->repository);
            if (i + 1 == found->path->len)
                obs_path_add(followed, path->project, path->repository);
        }
    }
    return g_steal_pointer(&expanded);
}

static char *read_buildconfig(ObsClient *client, const char *route, GError **error)
{
    const ObsRequest request = {.route = route, .start = "%define _project "};
    /* It has no checksum and no mark at its end, so half of it would pass for the whole. */
    g_autoptr(GBytes) first = obs_send(client, &request, error);
    g_autoptr(GBytes) second = first ? obs_send(client, &request, error) : NULL;
    if (second && g_bytes_equal(first, second))
        return obs_body_to_text(second);
    if (second)
        error_set(
            error,
            "two readings of %s%s differ: one was cut short, or it changed just now; try again",
            obs_client_get_api(client), route);
    return NULL;
}

/* The configs of the other projects on the path, of which the first is the draft's. OBS joins them
 * only for a project that exists, so one of them is asked, and must not take them for its own. */
static char *read_inherited_config(ObsClient *client, const GPtrArray *path, GError **error)
{
    const ObsPath *own = path->pdata[0];
    g_autoptr(GString) route = g_string_new(NULL);
    for (guint i = 1; i < path->len; i++) {
        const ObsPath *entry = path->pdata[i];
        if (g_str_equal(entry->project, own->project))
            continue;
        g_autofree char *part =
            route->len ? obs_route("&path=%s/%s", entry->project, entry->repository)
                       : obs_route("/build/%s/%s/_buildconfig?path=%s/%s", entry->project,
                                   entry->repository, entry->project, entry->repository);
        g_string_append(route, part);
    }
    g_autofree char *config =
        route->len ? read_buildconfig(client, route->str, error) : g_strdup("\n");
    return config ? pattern_replace("(?m)^(%define _is_(?:this|in)_project) 1$",
                                    config + strcspn(config, "\n"), "\\1 0")
                  : NULL;
}

char *obs_get_buildconfig(ObsClient *client, const GPtrArray *path, const ObsDraft *draft,
                          GError **error)
{
    const ObsPath *own = path->pdata[0];
    g_autofree char *route = obs_route("/build/%s/%s/_buildconfig", own->project, own->repository);
    if (!draft)
        return read_buildconfig(client, route, error);
    g_autofree char *inherited = read_inherited_config(client, path, error);
    if (!inherited)
        return NULL;
    return g_strdup_printf("%%define _project %s%s\n%s### from %s\n%%define _repository %s\n"
                           "%%define _is_this_project 1\n%%define _is_in_project 1\n"
                           "Macros:\n%%_project %s\n%%_repository %s\n:Macros\n%s",
                           own->project, inherited, obs_config_closing(inherited), own->project,
                           own->repository, own->project, own->repository, draft->config);
}

gboolean obs_download_binary_metadata(ObsClient *client, const ObsPath *repository,
                                      const char *arch, const char *view, const char *path,
                                      GError **error)
{
    g_autofree char *route = obs_route("/build/%s/%s/%s/_repository?view=%s", repository->project,
                                       repository->repository, arch, view);
    const ObsRequest request = {.route = route, .save_as = path, .limit = LARGEST_METADATA};
    g_autoptr(GBytes) body = obs_send(client, &request, error);
    return body != NULL;
}

gboolean obs_download_rpm(ObsClient *client, const ObsPath *repository, const char *arch,
                          const char *name, const char *path, guint64 limit, GError **error)
{
    g_autofree char *route = obs_route("/build/%s/%s/%s/_repository/%s", repository->project,
                                       repository->repository, arch, name);
    const ObsRequest request = {.route = route, .save_as = path, .limit = limit};
    g_autoptr(GBytes) body = obs_send(client, &request, error);
    return body != NULL;
}
