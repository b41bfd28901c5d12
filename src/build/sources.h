/* What a cell is built from: its spec, and the files beside it. */
#pragma once

#include "build/options.h"

/* Gives each BuiltCell its `spec` and `files`, or fails it. All are fetched at the start, so that a
 * dead address shows before hours of building. */
void built_cells_gather_sources(const GPtrArray *cells, const BuildOptions *options);

/* Changes with any of them, and with `root_digest`. */
char *built_cell_digest(const BuiltCell *cell, const char *root_digest);

gboolean built_cell_write_spec(const BuiltCell *cell, const char *folder, GError **error);
gboolean built_cell_copy_files(const BuiltCell *cell, const char *folder, GError **error);
