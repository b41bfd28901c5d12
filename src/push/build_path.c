#include "push/build_path.h"

#include "util/text.h"

/* `repositories` is NULL when the server has no such project. */
static gboolean look_up(ObsClient *client, const char *project, GPtrArray **repositories,
                        GError **error)
{
    GError *failure = NULL;
    *repositories = obs_list_repositories(client, project, &failure);
    return obs_allow_absent(failure, error);
}

/* A private server reaches another's projects under a prefix, as openSUSE.org:AlmaLinux:9. Returns
 * the name that `project` has here. */
static char *find_project(ObsClient *client, const char *project, GPtrArray **repositories,
                          GError **error)
{
    if (!look_up(client, project, repositories, error))
        return NULL;
    g_autoptr(GPtrArray) prefixes =
        *repositories ? strings_new() : obs_list_interconnects(client, error);
    for (guint i = 0; prefixes && i < prefixes->len; i++) {
        g_autofree char *remote = g_strconcat(prefixes->pdata[i], ":", project, NULL);
        if (!look_up(client, remote, repositories, error))
            return NULL;
        if (*repositories)
            return g_steal_pointer(&remote);
    }
    return prefixes ? g_strdup(project) : NULL;
}

static char *explain_missing(const char *project, const char *name, const GPtrArray *repositories)
{
    if (!repositories)
        return g_strdup_printf(
            "the server has no project '%s', nor an interconnect that leads to one", project);
    return obs_repositories_find(repositories, name)
               ? NULL
               : obs_explain_missing_repository(repositories, project, name);
}

gboolean push_find_build_path(const PushOptions *options, const Distro *distro,
                              ObsRepository *repository, GPtrArray *missing, GError **error)
{
    g_autoptr(GPtrArray) path = environment_obs_path(options->environment, distro);
    if (!path->len)
        g_warning("environment '%s' has no 'obs_path' for %s, so push sets no path for "
                  "repository '%s'",
                  options->environment->name, distro->name, repository->name);
    for (guint i = 0; i < path->len; i++) {
        g_auto(GStrv) parts = g_strsplit(path->pdata[i], "/", 2);
        if (!parts[0] || !parts[1])
            continue;
        /* An environment that was read from this very project starts with the repository itself. */
        if (g_str_equal(parts[0], options->project.name)) {
            if (!g_str_equal(parts[1], repository->name))
                obs_path_add(repository->path, parts[0], parts[1]);
            continue;
        }
        g_autoptr(GPtrArray) repositories = NULL;
        g_autofree char *project =
            find_project(options->project.client, parts[0], &repositories, error);
        if (!project)
            return FALSE;
        obs_path_add(repository->path, project, parts[1]);
        g_autofree char *fault = explain_missing(project, parts[1], repositories);
        if (fault)
            strings_add_once(missing, fault);
    }
    return TRUE;
}
