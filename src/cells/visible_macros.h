/* Distros that a generated spec cannot tell apart share one evaluation. Most specs ask only for
 * SUSE or EL, so Alma and Rocky are the same to them, and so are two releases of Leap. */
#pragma once

#include "cells/cell_set.h"

/* Lends the group's macros, less those that identify its distro and that the cell's spec cannot
 * see. Equal lists are one array, which lasts as long as the set. */
const GPtrArray *visible_macros(const CellSet *set, const Cell *cell);
/* The same for those of the group's project config alone, which it must have. */
const GPtrArray *visible_config_macros(const CellSet *set, const Cell *cell);
