/* An environment read from an OBS project. */
#include <string.h>
#include <unistd.h>

#include "environment/source.h"
#include "obs/repository.h"
#include "repo/cache.h"
#include "util/error.h"
#include "util/file.h"
#include "util/text.h"

typedef struct {
    ObsClient *client;
    ObsPath path;
    const char *arch;
} Origin;

static void origin_free(gpointer data)
{
    Origin *origin = data;
    g_free(origin->path.project);
    g_free(origin->path.repository);
    g_free(origin);
}

/* The architectures of a repository; NULL with no error when the project lacks it. */
static GPtrArray *fetch_arches(ObsClient *client, const char *project, const char *name,
                               GError **error)
{
    g_autoptr(GPtrArray) repositories = obs_list_repositories(client, project, error);
    const ObsRepository *found = repositories ? obs_repositories_find(repositories, name) : NULL;
    return found ? g_ptr_array_ref(found->arches) : NULL;
}

static gboolean is_solv_file(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file && g_mapped_file_get_length(file) >= 4 &&
           memcmp(g_mapped_file_get_contents(file), "SOLV", 4) == 0;
}

static gboolean fetch_packages(gpointer data, const char *path, GError **error)
{
    const Origin *origin = data;
    ObsClient *client = origin->client;
    g_autoptr(GError) fault = NULL;
    if (obs_download_binary_metadata(client, &origin->path, origin->arch, "solv", path, &fault) &&
        is_solv_file(path))
        return TRUE;
    /* The solv view is not in the documented API, so a server may lack it. */
    if (!fault || fault->domain == OBS_ERROR) {
        g_clear_error(&fault);
        unlink(path);
        if (obs_download_binary_metadata(client, &origin->path, origin->arch, "cpioheaders", path,
                                         &fault))
            return TRUE;
    }
    /* To OBS, a repository in the path that lacks the architecture is an empty one. */
    if (g_error_matches(fault, OBS_ERROR, 404)) {
        g_autoptr(GPtrArray) arches =
            fetch_arches(client, origin->path.project, origin->path.repository, NULL);
        if (arches && !strings_contain(arches, origin->arch))
            return TRUE;
    }
    g_propagate_error(error, g_steal_pointer(&fault));
    return FALSE;
}

static gboolean fetch_rpm(gpointer data, const char *name, const char *path, GError **error)
{
    const Origin *origin = data;
    return obs_download_rpm(origin->client, &origin->path, origin->arch, name, path, RPM_LIMIT,
                            error);
}

/* {"path": [[PROJECT, REPOSITORY]...], "arches": [...], "config": TEXT} */
static json_t *ask_server(const EnvironmentSource *source, const char *name, GError **error)
{
    const ObsDraft *draft = source->draft;
    g_autoptr(GPtrArray) path =
        obs_expand_path(source->client, source->project, name, draft, error);
    g_autofree char *config = path ? obs_get_buildconfig(source->client, path, draft, error) : NULL;
    if (!config)
        return NULL;
    g_autoptr(GPtrArray) arches =
        draft ? g_ptr_array_ref(obs_repositories_find(draft->repositories, name)->arches)
              : fetch_arches(source->client, source->project, name, error);
    if (!arches) {
        if (error && !*error)
            error_set(error, "project '%s' has no repository '%s'", source->project, name);
        return NULL;
    }
    json_t *entries = json_array();
    for (guint i = 0; i < path->len; i++) {
        const ObsPath *entry = path->pdata[i];
        if (draft && g_str_equal(entry->project, source->project) &&
            !obs_repositories_find(draft->existing, entry->repository))
            continue;
        json_array_append_new(entries, json_pack("[oo]", json_from_text(entry->project),
                                                 json_from_text(entry->repository)));
    }
    return json_pack("{so so so}", "path", entries, "arches", json_from_strings(arches), "config",
                     json_from_text(config));
}

static const json_t *get_answer(EnvironmentSource *source, const char *name, GError **error)
{
    g_autofree char *identity = g_strdup_printf(
        "%s/build/%s/%s", obs_client_get_api(source->client), source->project, name);
    json_t *answer = json_object_get(source->obs_answers, name);
    if (answer)
        return answer;
    if (source->options.offline && !(answer = repo_cache_get_json(identity)))
        repo_cache_miss(identity, error);
    if (!source->options.offline && (answer = ask_server(source, name, error)) &&
        !source->options.no_cache && !source->draft)
        repo_cache_put_json(identity, answer);
    if (answer)
        json_object_set_new_nocheck(source->obs_answers, name, answer);
    return answer;
}

static Repository *new_repository(ObsClient *client, const json_t *entry, const char *arch)
{
    Origin *origin = g_new(Origin, 1);
    *origin = (Origin){client,
                       {g_strdup(json_string_value(json_array_get(entry, 0))),
                        g_strdup(json_string_value(json_array_get(entry, 1)))},
                       arch};
    g_autofree char *name = g_strjoin("/", origin->path.project, origin->path.repository, NULL);
    g_autofree char *location =
        g_strjoin("/", obs_client_get_api(client), "build", name, arch, NULL);
    Repository *repository = repository_new(name, location);
    RepositorySource *source = repository_get_source(repository);
    source->fetch = fetch_packages;
    source->fetch_rpm = fetch_rpm;
    source->fetch_data = origin;
    source->free_fetch_data = origin_free;
    return repository;
}

gboolean platform_add_from_obs(Platform *platform, EnvironmentSource *source, const char *name,
                               GError **error)
{
    if (!source->project)
        return error_set(error, "no OBS project is known; use --env obs:PROJECT, or set 'project' "
                                "under 'obs' in ohpcgen.yaml");
    if (!source->client)
        source->client =
            obs_client_new(source->workspace, source->api, OBS_ACCESS_PUBLIC_WILL_DO, error);
    const json_t *answer = source->client ? get_answer(source, name, error) : NULL;
    if (!answer)
        return FALSE;
    g_autoptr(GPtrArray) arches = json_to_strings(json_object_get(answer, "arches"));
    if (!strings_contain(arches, platform->arch)) {
        g_autofree char *listed = strings_join(arches, ", ");
        return error_set(error, "%s/%s builds for %s, not for %s; choose with --arch",
                         source->project, name, *listed ? listed : "no architecture",
                         platform->arch);
    }
    const json_t *path = json_object_get(answer, "path");
    for (size_t i = 0; i < json_array_size(path); i++)
        platform_add_repository(
            platform, source,
            new_repository(source->client, json_array_get(path, i), platform->arch));
    if (!platform->config) {
        platform->config = g_strdup(json_string_value(json_object_get(answer, "config")));
        platform->config_name = g_strdup_printf("%s/%s/_buildconfig", source->project, name);
    }
    return TRUE;
}
