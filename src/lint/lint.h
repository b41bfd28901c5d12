/* Running the rules over evaluated cells. */
#pragma once

#include "lint/rule.h"

typedef struct {
    const GPtrArray *rules; /* of Rule: those to run; NULL for all */
    /* Nothing narrows the matrix or changes the specs, so a waiver that covers nothing is unused.
     */
    gboolean is_whole_matrix;
    gboolean is_whole_workspace;
} LintOptions;

/* `suppliers` must want no more cells. The findings borrow its cells. */
Findings *lint_run(const Workspace *workspace, Suppliers *suppliers, const GPtrArray *defines,
                   const LintOptions *options);
