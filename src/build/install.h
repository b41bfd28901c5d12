/* The part of a build that changes the machine: installing cells, and testing their modules. */
#pragma once

#include "build/options.h"

/* Installs those of `cells`, an array of BuiltCell, that have RPMs and have not been tried. */
gboolean built_cells_install(const GPtrArray *cells, const BuildOptions *options, GError **error);
gboolean built_cell_test(BuiltCell *cell, const BuildOptions *options, GError **error);
