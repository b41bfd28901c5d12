/* Evaluating cells: descriptions and hand-written specs alike. */
#pragma once

#include "cells/cell_set.h"
#include "cells/messages.h"

/* `cells` is an array of Cell. A description that cannot be rendered is an error; a spec that rpm
 * refuses is a broken Evaluation. The result borrows the workspace and the environment. */
CellSet *cells_evaluate(const GPtrArray *cells, const CellOptions *options, GError **error);
