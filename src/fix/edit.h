/* A change to one of the user's files. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
    char *before; /* NULL when there is no such file yet */
    char *after;
} Edit;

/* An array that owns its Edits. */
GPtrArray *edits_new(void);
/* Takes `after`. */
void edits_add(GPtrArray *edits, const char *path, const char *before, char *after);

gboolean edits_save(const GPtrArray *edits, GError **error);
char *edits_diff(const GPtrArray *edits, GError **error);
