/* Regular expressions that are written in the source, each compiled once. */
#pragma once

#include <glib.h>

/* `pattern` must live as long as the program. */
gboolean pattern_matches(const char *pattern, const char *text);
/* The first group of the first match, or all of it when there is no group; or NULL. */
char *pattern_find(const char *pattern, const char *text);
/* The same for every match. */
GPtrArray *pattern_find_all(const char *pattern, const char *text);
/* All of the first match and then each group, "" for one that took no part; or NULL. */
char **pattern_groups(const char *pattern, const char *text);
char *pattern_replace(const char *pattern, const char *text, const char *replacement);
