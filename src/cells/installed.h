/* installed(): the driver's one loop. A spec is evaluated, its build root is resolved, and it is
 * evaluated again with the versions found there. */
#pragma once

#include "cells/cell_set.h"

/* Of ProbeAnswer, undecided unless the user or the project config defines the probe's macro. */
GPtrArray *answers_new(const Survey *survey, const Unit *unit);
/* Defines the macro of every probe in the unit's spec, so that none asks the host. */
void answers_add_defines(const Unit *unit, GPtrArray *defines);

gboolean answers_are_open(const Unit *unit);
/* Does the cell compare the version of a package that its build root lacks? */
gboolean answer_lacks_package(const ProbeAnswer *answer);

/* Opens the site's depot, puts the site's packages in, and decides all that can be. */
gboolean answers_decide(const Survey *survey, Site *site, GError **error);
