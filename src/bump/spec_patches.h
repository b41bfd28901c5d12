/* Do a hand-written spec's patches still apply? Its %prep is followed as lint follows it. */
#pragma once

#include "bump/bump.h"

/* Fills in `trials` and `prep_failure`. The Cells must have been evaluated with their text. */
gboolean spec_patches_try(Bump *bump, const GPtrArray *cells, GError **error);
