/* Described builds that cannot stand side by side. Both functions look at `variants`, and at their
 * packages' other variants. */
#pragma once

#include "workspace/workspace.h"

#define NAMESAKE_ADVICE                                                                            \
    "list a second version under 'versions', or give one a 'suffix' or 'names.rpm'"

/* Reports two defaults of one module, and a version that would take another build's modulefile. */
void variants_check_modules(const GPtrArray *variants, Findings *findings);

/* Warns of two builds of one RPM name. They load, and the check of each cell fails them. */
void variants_warn_of_namesakes(const GPtrArray *variants);
