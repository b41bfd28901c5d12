#include "environment/environment.h"

#include <string.h>

#include "environment/source.h"
#include "repo/prepare.h"
#include "util/error.h"
#include "util/file.h"
#include "util/progress.h"
#include "util/text.h"

#define OBS_PREFIX "obs:"

static EnvironmentSource *source_new(const Workspace *workspace, const EnvironmentOptions *options)
{
    EnvironmentSource *source = g_new0(EnvironmentSource, 1);
    source->workspace = workspace;
    source->options = (RepositoryOptions){options->offline, options->no_cache, options->jobs};
    source->records = g_ptr_array_new();
    source->addresses = strings_new();
    for (char *const *address = options->repos; address && *address; address++)
        g_ptr_array_add(source->addresses, g_strdup(*address));
    source->config_path = g_strdup(options->prjconf);
    source->obs_answers = json_object();
    source->repositories = g_ptr_array_new_with_free_func((GDestroyNotify)repository_free);
    return source;
}

void environment_free(Environment *environment)
{
    EnvironmentSource *source = environment->source;
    g_ptr_array_unref(environment->platforms);
    g_ptr_array_unref(source->repositories);
    g_ptr_array_unref(source->records);
    g_ptr_array_unref(source->addresses);
    g_clear_pointer(&source->snapshot, snapshot_free);
    g_clear_pointer(&source->client, obs_client_free);
    json_decref(source->obs_answers);
    g_free(source->config_path);
    g_free(source->api);
    g_free(source->project);
    g_free(source);
    g_free(environment->name);
    g_free(environment);
}

/* What the environment itself names comes before the command line, so that one command can compare
 * two projects. */
static void choose_project(EnvironmentSource *source, const char *api, const char *project,
                           const EnvironmentOptions *options)
{
    if (!project)
        project = options->project;
    if (!project)
        project = node_get_text(node_get(source->workspace->settings, "obs"), "project", NULL);
    source->is_on_obs = TRUE;
    source->api = g_strdup(api ? api : options->api);
    source->project = g_strdup(project);
    source->draft = options->draft;
}

static gboolean open_configured(EnvironmentSource *source, const char *name,
                                const EnvironmentOptions *options, GError **error)
{
    if (!environment_find_records(source, name, error))
        return FALSE;
    for (guint i = 0; i < source->records->len && !source->is_on_obs; i++) {
        const Node *obs = node_get(source->records->pdata[i], "obs");
        if (obs)
            choose_project(source, node_get_text(obs, "api", NULL),
                           node_get_text(obs, "project", obs->text), options);
    }
    const Node *snapshot = node_get(source->records->pdata[0], "snapshot");
    g_autofree char *folder = snapshot ? setting_resolve_path(snapshot) : NULL;
    return !folder || (source->snapshot = snapshot_open(folder, error));
}

static gboolean open_named(EnvironmentSource *source, const char *name,
                           const EnvironmentOptions *options, GError **error)
{
    if (node_get(node_get(source->workspace->settings, "environments"), name))
        return open_configured(source, name, options, error);
    if (g_str_has_prefix(name, OBS_PREFIX) && name[strlen(OBS_PREFIX)]) {
        choose_project(source, NULL, name + strlen(OBS_PREFIX), options);
        return TRUE;
    }
    if (strchr(name, '/') || g_file_test(name, G_FILE_TEST_IS_DIR))
        return (source->snapshot = snapshot_open(name, error)) != NULL;
    return open_configured(source, name, options, error);
}

Environment *environment_new(const Workspace *workspace, const EnvironmentOptions *options,
                             GError **error)
{
    gboolean has_repos = options->repos && *options->repos;
    if (has_repos && options->name) {
        error_set_code(error, ERROR_USAGE,
                       "--repo stands in for an environment, so it cannot go "
                       "with --env");
        return NULL;
    }
    if (options->offline && options->no_cache) {
        error_set_code(error, ERROR_USAGE,
                       "--offline needs the cache, so it cannot go with "
                       "--no-cache");
        return NULL;
    }
    const char *usual =
        has_repos ? "--repo" : node_get_text(workspace->settings, "environment", "default");
    g_autoptr(Environment) environment = g_new0(Environment, 1);
    environment->name = g_strdup(options->name ? options->name : usual);
    environment->platforms = g_ptr_array_new_with_free_func((GDestroyNotify)platform_free);
    EnvironmentSource *source = environment->source = source_new(workspace, options);
    if (!has_repos && !open_named(source, environment->name, options, error))
        return NULL;
    environment->is_snapshot = source->snapshot != NULL;
    environment->is_sample = source->snapshot && snapshot_is_sample(source->snapshot);
    return g_steal_pointer(&environment);
}

static gboolean read_config(Platform *platform, const char *path, GError **error)
{
    g_free(platform->config);
    g_free(platform->config_name);
    platform->config_name = g_strdup(path);
    platform->config = file_read_text(path, PROJECT_CONFIG_MAX_BYTES, error);
    return platform->config != NULL;
}

/* Weak dependencies were followed only if the snapshot's own config asked for them. */
static gboolean replace_snapshot_config(Platform *platform, const char *path, GError **error)
{
    static const char *const flags[] = {"dorecommends", "dosupplements"};
    g_autofree char *frozen = g_strdup(platform->config ? platform->config : "");
    if (!read_config(platform, path, error))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (strstr(platform->config, flags[i]) && !strstr(frozen, flags[i]))
            return error_set(error,
                             "'%s' sets %s, which needs packages outside the snapshot; take "
                             "it again with this config",
                             path, flags[i]);
    }
    return TRUE;
}

static gboolean fill_from_snapshot(Platform *platform, EnvironmentSource *source, GError **error)
{
    g_autoptr(SnapshotPlatform) frozen =
        snapshot_load(source->snapshot, platform->distro->name, platform->arch, error);
    if (!frozen || (frozen->config_path && !read_config(platform, frozen->config_path, error)))
        return FALSE;
    platform->uses_solver = frozen->uses_solver;
    while (frozen->repositories->len)
        platform_add_repository(platform, source, g_ptr_array_steal_index(frozen->repositories, 0));
    return !source->config_path || replace_snapshot_config(platform, source->config_path, error);
}

/* Sets `path` to that of the config that the user gave, or leaves it NULL. */
static gboolean find_own_config(const EnvironmentSource *source,
                                const EnvironmentSettings *settings, char **path, GError **error)
{
    if (source->config_path || !settings->prjconf) {
        *path = g_strdup(source->config_path);
        return TRUE;
    }
    g_autofree char *text = environment_expand(settings, settings->prjconf, error);
    if (text)
        *path =
            setting_resolve_path(&(Node){.position = settings->prjconf->position, .text = text});
    return text != NULL;
}

static gboolean fill_from_settings(Platform *platform, EnvironmentSource *source, GError **error)
{
    g_auto(EnvironmentSettings) settings =
        environment_settings(source, platform->distro, platform->arch);
    platform->uses_solver = settings.rules && g_str_equal(settings.rules->text, "solver");
    g_autofree char *config = NULL;
    if (!find_own_config(source, &settings, &config, error) ||
        (config && !read_config(platform, config, error)))
        return FALSE;
    if (!platform_add_listed(platform, source, &settings, error))
        return FALSE;
    if (!source->is_on_obs)
        return platform->repositories->len ||
               error_set(error,
                         "it has no repository for %s on %s; choose with --distro and --arch",
                         platform->distro->name, platform->arch);
    g_autofree char *name = settings.obs_repository
                                ? environment_expand(&settings, settings.obs_repository, error)
                                : g_strdup(platform->distro->obs_repository);
    return name && platform_add_from_obs(platform, source, name, error);
}

static gboolean fill(Platform *platform, EnvironmentSource *source, GError **error)
{
    if (source->snapshot ? !fill_from_snapshot(platform, source, error)
                         : !fill_from_settings(platform, source, error))
        return FALSE;
    if (platform->config)
        platform->project_config =
            project_config_parse(platform->config_name, platform->config, platform->arch,
                                 platform->distro->macros, error);
    return !platform->config || platform->project_config;
}

static gboolean add_platforms(Environment *environment, const GArray *targets, GError **error)
{
    EnvironmentSource *source = environment->source;
    for (guint i = 0; i < targets->len; i++) {
        const Target *target = &g_array_index(targets, Target, i);
        if (environment_get_platform(environment, target->distro, target->arch))
            continue;
        Platform *platform = g_new0(Platform, 1);
        platform->distro = target->distro;
        platform->arch = g_intern_string(target->arch);
        platform->repositories = g_ptr_array_new();
        platform->no_cache = source->options.no_cache;
        g_ptr_array_add(environment->platforms, platform);
        if (!fill(platform, source, error))
            return FALSE;
    }
    return repositories_prepare(source->repositories, &source->options, error);
}

gboolean environment_load(Environment *environment, const GArray *targets, GError **error)
{
    GPtrArray *platforms = environment->platforms;
    guint before = platforms->len;
    if (!add_platforms(environment, targets, error)) {
        g_ptr_array_set_size(platforms, (int)before);
        if (error && !g_error_matches(*error, OHPCGEN_ERROR, ERROR_LOCATED) &&
            !environment->source->addresses->len)
            g_prefix_error(error, "environment '%s': ", environment->name);
        return FALSE;
    }
    if (environment->is_sample && platforms->len)
        note_once("'%s' is a sample: made-up repositories that say nothing of the real ones",
                  environment->name);
    return TRUE;
}

gboolean environment_load_cells(Environment *environment, const GPtrArray *cells, GError **error)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Target));
    for (guint i = 0; i < cells->len; i++)
        g_array_append_val(targets, ((const Cell *)cells->pdata[i])->target);
    return environment_load(environment, targets, error);
}

const Platform *environment_get_platform(const Environment *environment, const Distro *distro,
                                         const char *arch)
{
    /* By name, since a second workspace has Distros of its own. */
    for (guint i = 0; i < environment->platforms->len; i++) {
        const Platform *platform = environment->platforms->pdata[i];
        if (g_str_equal(platform->distro->name, distro->name) && g_str_equal(platform->arch, arch))
            return platform;
    }
    return NULL;
}

GPtrArray *environment_obs_path(const Environment *environment, const Distro *distro)
{
    if (environment->source->snapshot)
        return snapshot_obs_path(environment->source->snapshot, distro->name);
    g_auto(EnvironmentSettings) settings = environment_settings(environment->source, distro, NULL);
    GPtrArray *path = strings_new();
    for (guint i = 0; i < node_item_count(settings.obs_path); i++) {
        char *entry = environment_expand(&settings, node_item(settings.obs_path, i), NULL);
        if (!entry) {
            g_ptr_array_set_size(path, 0);
            break;
        }
        g_ptr_array_add(path, entry);
    }
    return path;
}

char *environment_obs_config(const Environment *environment, const Distro *distro, GError **error)
{
    g_auto(EnvironmentSettings) settings = environment_settings(environment->source, distro, NULL);
    g_autofree char *path = NULL;
    if (!find_own_config(environment->source, &settings, &path, error))
        return NULL;
    return path ? file_read_text(path, PROJECT_CONFIG_MAX_BYTES, error) : g_strdup("");
}
