/* Moving a hand-written spec to another version. */
#pragma once

#include "bump/bump.h"

/* As bump_prepare(). `chosen` are Cells of one package: the version that they have is the one that
 * moves. The package has the new text as its draft for as long as the result lives. */
Bump *bump_prepare_spec(const GPtrArray *chosen, const BumpRequest *request,
                        const CellOptions *options, GError **error);
