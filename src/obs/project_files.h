/* The files of a project itself, such as its config. OBS keeps them as the package `_project`,
 * whose listing has the checksums that tell them from a gateway's page or from half a reply. */
#pragma once

#include "obs/sources.h"

/* Reads at `revision`, or the newest for 0, and sets it to the one that was read. `body` is NULL
 * when there is no such file. */
gboolean obs_read_project_file(const ObsProject *project, const char *name, guint *revision,
                               GBytes **body, GError **error);
/* Byte for byte, whatever its encoding; "" when there is none. */
char *obs_read_config(const ObsProject *project, GError **error);

/* Replaces it, at most once. */
gboolean obs_write_project_file(const ObsProject *project, const char *name, const char *text,
                                GError **error);
