/* The path that --create-project gives a repository, in the names that this server has for it. */
#pragma once

#include "push/push.h"

/* Fills in the path of `repository` from the environment's `obs_path`. An entry that the server
 * has neither itself nor through an interconnect is kept as written, and explained in `missing`. */
gboolean push_find_build_path(const PushOptions *options, const Distro *distro,
                              ObsRepository *repository, GPtrArray *missing, GError **error);
