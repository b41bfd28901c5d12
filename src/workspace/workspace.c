#include "workspace/workspace.h"

char *setting_resolve_path(const Node *setting)
{
    g_autofree char *file = g_canonicalize_filename(setting->position.file, NULL);
    g_autofree char *folder = g_path_get_dirname(file);
    return g_canonicalize_filename(setting->text, folder);
}

ConditionScope workspace_scope(const Workspace *workspace, Level level)
{
    return (ConditionScope){.targets = workspace->targets,
                            .workspace_conditions = node_get(workspace->settings, "conditions"),
                            .level = level,
                            .level_above = LEVEL_MPI};
}
