/* Strings, and lists of them. */
#pragma once

#include <glib.h>

/* An array that owns its strings. */
GPtrArray *strings_new(void);
gboolean strings_contain(const GPtrArray *strings, const char *text);
/* Adds a copy, unless it is there already. */
void strings_add_once(GPtrArray *strings, const char *text);
/* Adds a copy of each. */
void strings_add_all(GPtrArray *strings, const GPtrArray *more);
void strings_sort(GPtrArray *strings);
char *strings_join(const GPtrArray *strings, const char *separator);

/* How many slips of typing lie between two names. Case does not count. */
gsize text_distance(const char *a, const char *b);
/* The candidate that `typed` is most likely a slip for, or NULL when none is close. */
const char *text_nearest(const char *typed, const GPtrArray *candidates);
/* To end a message: "; did you mean 'x'?", else the choices when they are few, else "". */
char *text_suggest(const char *typed, const GPtrArray *candidates);

/* Valid UTF-8, with every control character but tab and newline spelled out as \xNN. */
char *text_printable(const char *text);
char *text_replace(const char *text, const char *find, const char *replacement);

/* "a", "a and b", "a, b and c"; past `most`, the rest are counted. */
char *words_list(const GPtrArray *words, guint most);

/* The ending of a noun that follows `count`. */
const char *plural(guint count);
