/* Telling a spec's mistake from a macro that only its distro has. */
#pragma once

#include "workspace/cell.h"

/* Could the build root or the OBS project define it? Not if it is a directive or a slip for one, or
 * if the spec or OpenHPC's macros were meant to. */
gboolean macro_may_come_from_distro(const Cell *cell, const char *name);

/* The first such macro that is left in some expanded text, or NULL. */
char *cell_find_macro_in(const Cell *cell, const char *text);

/* The one at which rpm has stopped; NULL if the spec parses, or has a real mistake. */
char *cell_find_unknown_macro(const Cell *cell);

/* Has the spec stopped itself with %{error:}, for something that its shell saw on this machine? */
gboolean cell_is_stopped_by_host(const Cell *cell);
