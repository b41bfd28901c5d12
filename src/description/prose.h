/* The few things that prose cannot hold, because rpm or OBS would act on them however they were
 * escaped. */
#pragma once

#include "document/node.h"

/* For any text that lands in a spec. */
void prose_check(const Node *node, Findings *findings);
/* Further, for text that becomes the lines of a %description. */
void prose_check_description(const Node *node, Findings *findings);
