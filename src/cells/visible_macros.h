/* Distros that a generated spec cannot tell apart share one evaluation. Most specs ask only for
 * SUSE or EL, so Alma and Rocky are the same to them, and so are two releases of Leap. */
#pragma once

#include "cells/cell_set.h"

/* Lends the site's macros, less those that identify its distro and that the unit's spec cannot see.
 * Equal lists are one array, which lasts as long as the survey. */
const GPtrArray *views_get_macros(const Survey *survey, const Unit *unit);
/* The same for those of the site's project config alone, which it must have. */
const GPtrArray *views_get_config_macros(const Survey *survey, const Unit *unit);
