/* GOption takes a short option's value only from the next word, and people type -j4. */
#pragma once

#include <glib.h>

/* A copy of `words` with each such value as a word of its own. `entries` is of GOptionEntry. */
char **short_options_detach(char *const *words, const GArray *entries, GError **error);
