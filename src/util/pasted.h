/* Characters that come along when text is copied from a web page or a word processor. They are
 * invisible, or look like ASCII. */
#pragma once

#include <glib.h>

/* The first one in `text`, or NULL. */
const char *pasted_find(const char *text);
/* The same for a blank, an invisible one or an option's dash, where a shell would trip on it. */
const char *pasted_find_in_shell(const char *script);
/* Of the one at `at`: "a no-break space (U+00A0); type a plain space in its place" */
char *pasted_describe(const char *at);
