/* What a run of lint is asked to do. */
#pragma once

#include "cells/cell_set.h"
#include "source/fetch.h"

typedef struct {
    const GPtrArray *rules; /* of Rule: those to run; NULL for all */
    /* Nothing narrows the matrix or changes the specs, so a waiver that covers nothing is unused.
     */
    gboolean is_whole_matrix;
    gboolean is_whole_workspace;
    gboolean fetches_sources; /* else only those at hand are opened */
    FetchOptions fetch;
    const CellSet *evaluated; /* cells that need not be evaluated again; may be NULL */
} LintOptions;
