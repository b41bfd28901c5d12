/* Filling in the checksums that a package lacks. */
#pragma once

#include "fix/edit.h"
#include "lint/lint.h"

/* Adds an Edit for it, from the sources at hand, or from those that `options` lets it fetch. */
void fix_checksums(GPtrArray *edits, Workspace *workspace, const Package *package,
                   const GPtrArray *cells, const LintOptions *options);
