/* Up to 4.15, rpm took a bare word in a test for a string: %if %{compiler_family} == intel. The
 * librpm that evaluates specs here may refuse it, though the target's rpm will not. */
#pragma once

#include <glib.h>

#define FIRST_RPM_WITHOUT_BARE_WORDS "4.16"

/* A spec's text with both sides of each such comparison in quotes, or NULL when it has none. Lines
 * keep their numbers. */
char *bare_words_quote(const char *text);
