/* Lining up two lists of strings, as diff does. */
#pragma once

#include <glib.h>

#define ALIGN_NONE G_MAXUINT

/* An index into each list. One of them is ALIGN_NONE where only the other list has the string. */
typedef struct {
    guint a, b;
} Aligned;

/* Of Aligned, in order. Between two matches, all of `a` comes first. */
GArray *strings_align(const GPtrArray *a, const GPtrArray *b);
