/* How reports speak of cells. */
#pragma once

#include "cells/cells.h"

/* {"variant", "distro", "arch", "compiler", "mpi"} */
json_t *cell_place_to_json(const Cell *cell);
/* Those, with "package", "name" and "id". The cell must be evaluated. */
json_t *cell_to_json(const Cell *cell);

/* Of {"package", "decided", "version", "repository"}. */
json_t *cell_answers_to_json(const Cell *cell);

/* These take arrays of Cell. */

/* "scorep", "otf2 and scorep", or "a, b, c, d and 3 more". `count` may be NULL. */
char *cells_name_packages(const GPtrArray *cells, guint *count);
/* "on leap15.5 (10 cells)", or "on leap15.5, aarch64, compiler arm1 (2 cells)". An architecture or
 * a family is named only if the same packages have cells with others in `all`. */
char *cells_name_targets(const GPtrArray *cells, const GPtrArray *all);

/* "leap15.5 leap15.6, aarch64": what sets them apart from the rest of `all`, or NULL for nothing.
 */
char *cells_tell_apart(const GPtrArray *cells, const GPtrArray *all);
