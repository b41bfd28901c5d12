/* What this machine has installed, as far as a build on it can be told to depend on that. */
#pragma once

#include "build/built_cell.h"

/* Changes with rpm's settings and with any installed package, but for those that were built into
 * the cell's own output and that its BuildRequires do not lead to. */
char *host_root_digest(const BuiltCell *cell, GError **error);

/* Is the cell's package installed, in the version that it would build? */
gboolean host_has_cell(const Cell *cell);
/* Does an installed package meet this dependency? */
gboolean host_meets(const char *dependency);
