/* All that can be known without building: check-repos and lint, over one evaluation of each cell.
 */
#pragma once

#include "changed/changed.h"

typedef struct {
    CellOptions cells;
    LintOptions lint;
    Environment *install_environment; /* may be NULL */
    /* With a revision, what it has too is marked as known. The others are as for
     * revision_discount_problems(). */
    const Revision *revision;
    const EnvironmentOptions *build;
    const EnvironmentOptions *install;
} GateOptions;

typedef struct {
    CheckReport *check; /* a cell that lint is certain of has the status will-fail there */
    LintResult *lint;   /* its other findings, in the cells that were asked for */
} Gate;

Gate *gate_run(const GPtrArray *cells, const GateOptions *options, GError **error);
void gate_free(Gate *gate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gate, gate_free)

/* In a cell's verdict, or among lint's other findings. */
gboolean gate_has_errors(const Gate *gate);
