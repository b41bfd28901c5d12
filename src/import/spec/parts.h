/* The parts of a description, each worked out from a spec's cells. */
#pragma once

#include "import/spec/lists.h"

/* Its tags, names, prefix and module. */
void import_identity(SpecReading *reading);
/* Its sources, patches and %prep. */
void import_prep(SpecReading *reading);
/* Returns the modules that `uses` loads in the cell's build. */
GPtrArray *import_uses(SpecReading *reading, const CellReading *cell, const Workspace *catalogue);
/* %build, %install and %check. `loaded` has each cell's result of the above. */
void import_build(SpecReading *reading, const GPtrArray *loaded);
/* Its documents, subpackages and scriptlets. */
void import_files(SpecReading *reading, const CellReading *cell);
/* The dependencies, files, macros and module's lines that the spec has and the draft does not. */
void import_missing(SpecReading *reading, const CellReading *cell, const CellPair *pair,
                    const GArray *pairs);
