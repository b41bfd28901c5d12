/* A spec and the files beside it: as one digest, and as one folder for rpm to read. */
#pragma once

#include "evaluate/request.h"
#include "util/cache.h"

/* rpm drops comments, so in the staged copy each #!BuildIgnore line and its like first echoes this
 * and itself. That way it is heard only under the conditions that hold. */
#define DIRECTIVE_MARK "ohpcgen-directive "
/* After the mark: the name of a macro that was to give architectures. */
#define ARCHES_DIRECTIVE "Arches:"

/* Adds the spec and the files that it would get. Returns text that any write to one of the files
 * changes, or NULL when the spec may read others, and so cannot be cached. */
char *staging_digest(const SpecInput *spec, CacheKey *key);
/* Has a file been written since staging_digest() gave these `stamps`? */
gboolean staging_is_edited(const SpecInput *spec, const char *stamps);
/* Could this text, of a spec or a macro, make rpm itself look at a file that is not staged? */
gboolean staging_is_bypassed(const char *text);

/* The text of its file of that name; NULL if it has none, or a very large one. */
char *staging_read_file(const SpecInput *spec, const char *name);

/* Makes `folder`, with the spec and its files in it. */
gboolean staging_fill(const SpecInput *spec, const char *folder, GError **error);
