/* Finding a workspace, and reading its settings. */
#pragma once

#include "workspace/select.h"

/* Looks upward from `start`. `release` picks a section of an OpenHPC checkout's OBS configuration,
 * and may be NULL. No description is read until it is asked for. */
Workspace *workspace_open(const char *start, const char *release, GError **error);
/* The installed defaults and catalogue, whatever workspace there is. */
Workspace *workspace_open_catalogue(GError **error);
/* A workspace with no packages and no folder: the installed defaults under the settings in
 * `lock_text`, which may be NULL. It reads no file of the user's. */
Workspace *workspace_open_locked(const char *lock_name, const char *lock_text, GError **error);
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)
