/* From a document to a Package and its variants. */
#pragma once

#include "description/package.h"

/* Finds what `extends` names, for the description at `path`. */
typedef struct {
    /* Returns its document, and sets `found` to its path; NULL after a mistake. */
    Node *(*load)(gconstpointer data, const Node *extends, const char *path, char **found,
                  Findings *findings);
    gconstpointer data;
} BaseFinder;

/* Takes `document`, and checks its shape. It looks at no other package but one that it extends, so
 * it is enough for learning the level and names of one that is used. NULL for a NULL document, one
 * of a later format, or one whose base cannot be read. */
Package *description_read(const char *path, Node *document, const BaseFinder *finder,
                          const ConditionScope *outer, Findings *findings);

gboolean description_has_extension(const char *file_name);
