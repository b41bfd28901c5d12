/* From the command line to a project on OBS. */
#pragma once

#include "cli/cli.h"
#include "status/status.h"

/* From --api and --project, or else the workspace. The caller frees `project->client`, which this
 * also returns. */
ObsClient *cli_obs_open(Cli *cli, ObsAccess access, ObsProject *project, GError **error);

/* The index in `choices` of what was typed after --KEY, or else of the workspace's `obs.KEY`, or
 * else 0. It is -1 for a word that is not among them. The workspace must be open. */
int cli_obs_choose(const Cli *cli, const char *key, const char *typed, const char *const *choices,
                   GError **error);

/* How the Cells are doing in that project. */
ProjectStatus *cli_obs_status(const Cli *cli, const ObsProject *project, const GPtrArray *cells,
                              GError **error);