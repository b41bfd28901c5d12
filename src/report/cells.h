/* How reports speak of cells. */
#pragma once

#include "cells/cells.h"

/* The fields that name a cell: package, variant, name, distro, arch, compiler and mpi. */
json_t *cell_to_json(const EvaluatedCell *cell);
/* Of {"package", "decided", "version", "repository"}. */
json_t *cell_answers_to_json(const EvaluatedCell *cell);

/* These take arrays of EvaluatedCell. */

/* "scorep", "otf2 and scorep", or "a, b, c, d and 3 more". `count` may be NULL. */
char *cells_name_packages(const GPtrArray *cells, guint *count);
/* "on leap15.5 (10 cells)", or "on leap15.5, aarch64, compiler arm1 (2 cells)". An architecture or
 * a family is named only if the same packages have cells with others in `all`. */
char *cells_name_targets(const GPtrArray *cells, const GPtrArray *all);

/* "a", "a and b", "a, b and c"; past `most`, the rest are counted. */
char *words_list(const GPtrArray *words, guint most);
