/* The sources of a hand-written spec at its new version, and their lines in ohpc.checksums. */
#pragma once

#include "bump/bump.h"

/* `before` and `after` are its evaluated Cells. Fills in `sources`, `fetched` and the checksums. */
gboolean spec_sources_update(Bump *bump, const GPtrArray *before, const GPtrArray *after,
                             GError **error);
