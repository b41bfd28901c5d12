/* Described builds that cannot stand side by side. */
#pragma once

#include "workspace/workspace.h"

/* Reports those of `variants`, and of their packages' other variants, that would get one RPM name,
 * or would both be the default of one module. */
void variants_check_clashes(const GPtrArray *variants, Findings *findings);
