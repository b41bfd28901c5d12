/* Unified diffs, by diff(1). */
#pragma once

#include <glib.h>

/* A NULL text is an empty one. */
char *diff_texts(const char *old_label, const char *before, const char *new_label,
                 const char *after, GError **error);
