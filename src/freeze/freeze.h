/* Freezing what a workspace can reach in an environment. */
#pragma once

#include "cells/cells.h"

/* What was frozen for one distro and architecture. */
typedef struct {
    const Platform *platform;
    guint packages;
} SnapshotCount;

/* Writes to `folder` all that `cells`, an array of Cell, can reach in the environment of `options`,
 * and all that the dependencies in `also` can; `also` may be NULL. Returns SnapshotCounts. */
GArray *environment_snapshot(const GPtrArray *cells, char *const *also, const CellOptions *options,
                             const char *folder, GError **error);
