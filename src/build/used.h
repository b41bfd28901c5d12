/* What --deps adds to a build. */
#pragma once

#include "build/options.h"

/* Of Cell: those asked for in `set`, and the workspace's cells that they use and that cannot be had
 * otherwise. The set gets the siblings. */
GPtrArray *cells_with_used(CellSet *set, const BuildOptions *options, GError **error);
