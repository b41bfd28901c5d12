/* Linting cells: evaluating them with what they depend on, and running the rules. */
#pragma once

#include "cells/cells.h"
#include "lint/options.h"
#include "lint/rule.h"

typedef struct {
    Findings *findings;
    GPtrArray *notes;     /* of char *: what could not be looked at */
    GPtrArray *cells;     /* of Cell: those that the rules ran on */
    Suppliers *suppliers; /* owns the cells that the findings point at */
    GPtrArray *evaluated; /* of CellSet */
} LintResult;

/* `cells` is an array of Cell. The result borrows the workspace. */
LintResult *lint_cells(const GPtrArray *cells, const CellOptions *cell_options,
                       const LintOptions *options, GError **error);
void lint_result_free(LintResult *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LintResult, lint_result_free)
