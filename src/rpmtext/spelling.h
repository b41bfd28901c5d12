/* A version as addresses and tags spell it: 1.81.0, 1_81_0, 1-81-0, or just its series, 1.81. */
#pragma once

#include <glib.h>

typedef struct {
    gsize start;
    gsize end;
    char separator; /* what stands for the dots */
} Spelling;

/* Where `text` has `version`, other than as a part of a longer number. */
gboolean spelling_find(const char *text, const char *version, Spelling *found);
/* Its first numbers: "2.11" for two of 2.11.1. NULL when it has fewer. */
char *version_series(const char *version, guint numbers);
