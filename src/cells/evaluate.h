/* Sending the cells of a set through rpm. */
#pragma once

#include "cells/cell_set.h"

/* Evaluates the cells that have not been, with installed() undecided. */
gboolean cell_set_evaluate_new(CellSet *set, GError **error);

/* An Evaluation for each of `cells`, with its answers as they stand. `macros` replaces their
 * group's unless it is NULL. */
GPtrArray *cell_set_evaluate(const CellSet *set, const GPtrArray *cells, const GPtrArray *macros,
                             GError **error);

/* What each of `texts`, which are one line each, expands to at the end of the cell's spec. */
GHashTable *cell_set_expand(const CellSet *set, const Cell *cell, const GPtrArray *texts,
                            GError **error);
