/* Putting another version into the text of a hand-written spec. No line is added or taken out. */
#pragma once

#include <glib.h>

/* Changes the Version tag or the macros behind it, and the other spellings of the version in the
 * addresses of its sources and in %setup. NULL when the text does not spell `old` out. Only rpm can
 * tell whether the result is right. `has_others` tells whether it builds other versions too. */
char *spec_edit_version(const char *text, const char *old, const char *new, gboolean *has_others);
/* Makes a Release that counts builds start again at 1. */
char *spec_edit_reset_release(const char *text);

/* A sentence for each thing in the edited text that a person should look at. */
GPtrArray *spec_edit_leftovers(const char *text, const char *old);
