/* Linting cells: evaluating them with what they depend on, and running the rules. */
#pragma once

#include "cells/cells.h"
#include "lint/lint.h"

typedef struct {
    Findings *findings;
    Suppliers *suppliers; /* owns the cells that the findings point at */
    GPtrArray *evaluated; /* of EvaluatedCells */
} LintResult;

/* `cells` is an array of Cell. The result borrows the workspace. */
LintResult *lint_cells(const GPtrArray *cells, const DriverOptions *driver,
                       const LintOptions *options, GError **error);
void lint_result_free(LintResult *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LintResult, lint_result_free)
