/* One atomic commit. */
#pragma once

#include "obs/sources.h"

/* Makes `files` the whole package, in one new revision, unless someone has changed it from `base`.
 * Whatever happens to the connection, it commits at most once. Returns the revision. */
char *obs_commit(const ObsProject *project, const char *package, const GPtrArray *base,
                 const GPtrArray *files, const char *comment, GError **error);
