/* What rpm logs while it parses a spec, turned into a record's fields. */
#pragma once

#include "evaluate/record.h"

/* From now on, adds rpm's messages and the staged spec's directives to `record`. `folder` is where
 * the spec called `file_name` was staged. */
void messages_collect(GString *record, const char *folder, const char *file_name);

/* Adds a message for the line that rpm is reading, if it can tell which that is. */
void messages_add_here(GString *record, gboolean is_error, const char *text);

gboolean messages_have_error(void);
/* Has rpm refused the spec for its ExclusiveArch or the like? */
gboolean messages_say_excluded(void);
