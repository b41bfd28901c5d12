/* Taking cells through a stage of the work, several at a time. */
#pragma once

#include "build/built_cell.h"

typedef struct {
    const char *doing; /* "building" */
    /* A cell's turn comes when those that it needs have had theirs. */
    gboolean waits_for_needs;
    /* Adds the LoggedCommands to run for the cell, if any. They stop at the first that fails and is
     * no test. */
    gboolean (*begin)(gpointer data, BuiltCell *cell, GPtrArray *commands, GError **error);
    /* Gets those that have run, which may be none. */
    gboolean (*end)(gpointer data, BuiltCell *cell, const GPtrArray *commands, GError **error);
    gpointer data;
} BuildStage;

/* `cells` holds BuiltCells, in build order. An error ends all that runs. */
gboolean build_stage_run(const BuildStage *stage, const GPtrArray *cells, guint at_once,
                         GError **error);
