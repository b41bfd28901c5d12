#include "cli/obs.h"

#include "util/text.h"

static const char *setting(const Cli *cli, const char *key, const char *typed)
{
    return typed ? typed : node_get_text(node_get(cli->workspace->settings, "obs"), key, NULL);
}

ObsClient *cli_obs_open(Cli *cli, ObsAccess access, ObsProject *project, GError **error)
{
    if (!cli_get_workspace(cli, error))
        return NULL;
    g_autoptr(ObsClient) client = obs_client_new(cli->workspace, cli->api, access, error);
    if (!client)
        return NULL;
    const char *name = setting(cli, "project", cli->project);
    if (!name) {
        error_set(error, "no OBS project is configured; give --project NAME, or set "
                         "'obs: {project: NAME}' in ohpcgen.yaml");
        return NULL;
    }
    if (!obs_check_project_name(name, error))
        return NULL;
    *project = (ObsProject){client, name};
    return g_steal_pointer(&client);
}

int cli_obs_choose(const Cli *cli, const char *key, const char *typed, const char *const *choices,
                   GError **error)
{
    const char *word = setting(cli, key, typed);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; choices[i]; i++) {
        if (!word || g_str_equal(word, choices[i]))
            return i;
        g_ptr_array_add(names, (gpointer)choices[i]);
    }
    g_autofree char *hint = text_suggest(word, names);
    error_set_code(error, ERROR_USAGE, "--%s does not take '%s'%s", key, word, hint);
    return -1;
}

ProjectStatus *cli_obs_status(const Cli *cli, const ObsProject *project, const GPtrArray *cells,
                              GError **error)
{
    int layout = cli_obs_choose(cli, "layout", NULL, obs_layout_names, error);
    return layout < 0
               ? NULL
               : project_status_read(cli->workspace, project, cells, (ObsLayout)layout, error);
}
