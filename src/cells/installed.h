/* Deciding installed(). A spec is evaluated, its build root is resolved, and it is
 * evaluated again with the versions found there. */
#pragma once

#include "cells/cell_set.h"

/* Opens the group's pool, puts the group's packages in, and decides all that can be. */
gboolean answers_decide(const CellSet *set, CellGroup *group, GError **error);
