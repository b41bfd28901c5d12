/* From a document to a Package and its variants. */
#pragma once

#include "description/package.h"

/* Takes `document`, and checks its shape. It looks at no other package, so it is enough for
 * learning the level and names of one that is used. NULL for a NULL document, or one of a later
 * format. */
Package *description_read(const char *path, Node *document, const ConditionScope *outer,
                          Findings *findings);

gboolean description_has_extension(const char *file_name);
