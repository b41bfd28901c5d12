/* Definitions of rpm macros, each as "NAME BODY". */
#pragma once

#include <glib.h>

/* The body, if `definition` is that of `name`; else NULL. `definition` may be NULL. */
const char *macro_get_body(const char *definition, const char *name);
/* The body of the last definition of `name` in a list, which may be NULL; or NULL. */
const char *macros_find(const GPtrArray *macros, const char *name);
/* The body of a %global that holds a regular expression. */
char *macro_body_for_pattern(const char *pattern);
