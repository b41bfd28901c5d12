/* The parts of dependencies and versions, as rpm prints them. */
#pragma once

#include <glib.h>

/* "a" for "a >= 1". A rich dependency stays whole. */
char *names_of_one(const char *dependency);
/* The names that may be installed for it: a and b for "(a >= 1 or b)", but a alone for
 * "(a if b)". */
GPtrArray *names_wanted(const char *dependency);

/* "2.39" for "1:2.39-7.1". */
char *names_version(const char *evr);
