/* lint --fix: mending the findings that have one right answer. */
#pragma once

#include "fix/edit.h"
#include "lint/lint.h"

/* Of Edit. It writes nothing. A change to a spec is kept only if every cell of the matrix, and each
 * that was linted, comes out the same but for that change. */
GPtrArray *fix_findings(const LintResult *result, const CellOptions *cell_options,
                        const LintOptions *options, GError **error);
