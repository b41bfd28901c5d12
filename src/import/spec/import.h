/* From a hand-written spec to a description, with `compare` as the judge. */
#pragma once

#include "compare/compare.h"
#include "import/draft.h"

typedef struct {
    Side spec;                  /* its cells are those of one variant */
    const MatrixFilter *filter; /* that chose them */
    const char *release;
} SpecImport;

/* The draft has a FIXME for each difference from the spec, and for all that was not compared. */
Draft *import_spec(const SpecImport *import, GError **error);
