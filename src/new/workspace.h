/* Starting a workspace. */
#pragma once

#include <glib.h>

/* `copied`, which may be NULL, names packages of the installed catalogue. Returns the paths
 * written; if one of them exists already, nothing is. */
GPtrArray *workspace_init(const char *folder, char *const *copied, GError **error);
