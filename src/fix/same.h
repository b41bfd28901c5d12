/* Has an edit to a spec changed more than it was meant to? */
#pragma once

#include "evaluate/evaluation.h"

/* Both have their text. A cell that did not parse may become anything. */
gboolean evaluation_is_kept(const Evaluation *before, const Evaluation *after);
