/* The part of a build that changes the machine: installing cells. */
#pragma once

#include "build/options.h"

/* Installs those of `cells`, an array of BuiltCell, that have RPMs and have not been tried. */
gboolean built_cells_install(const GPtrArray *cells, const BuildOptions *options, GError **error);
/* Fails the cell if it cannot have the cells that it builds against. */
gboolean built_cell_provide_needs(BuiltCell *cell, const BuildOptions *options, GError **error);
/* `command` has installed the cell with status 0, as rpm also does after a failed %post. */
void built_cell_take_install(BuiltCell *cell, const LoggedCommand *command);
