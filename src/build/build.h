/* Building cells on this machine, in dependency order. */
#pragma once

#include "build/options.h"

typedef struct {
    GPtrArray *cells; /* of BuiltCell, in the order built */
    GPtrArray *steps;
    CellSet *evaluated;
    GDateTime *started;
} BuildReport;

/* `cells` is an array of Cell. One that fails stops only those that need it. */
BuildReport *build_cells(const GPtrArray *cells, const BuildOptions *options, GError **error);
void build_report_free(BuildReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuildReport, build_report_free)
