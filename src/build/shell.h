/* A shell where a cell failed. */
#pragma once

#include <glib.h>

/* Becomes that shell, for the only one of `cells` whose tree is left. It returns only on failure.
 */
void build_shell_open(const GPtrArray *cells, const char *output, GError **error);
