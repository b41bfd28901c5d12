/* What a description must get right beyond its shape. */
#pragma once

#include "description/package.h"

/* `build_systems` has the names of those that there are. `uses` is not looked up. */
void description_check(const Package *package, const GPtrArray *build_systems, Findings *findings);
