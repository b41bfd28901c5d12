/* Mistakes in users' files, collected so that one run shows them all. */
#pragma once

#include <glib.h>

typedef struct {
    const char *file;
    int line;             /* from 1; 0 when unknown */
    int column;           /* from 1; 0 when unknown */
    const char *key_path; /* stands in for the line in JSON files: "build.args[2]" */
} Position;

typedef struct Diagnostics Diagnostics;

Diagnostics *diagnostics_new(void);
void diagnostics_free(Diagnostics *diagnostics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnostics, diagnostics_free)

void diagnostics_add(Diagnostics *diagnostics, const Position *position, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Takes over a failure from reading one file, so that the other files are still looked at. */
void diagnostics_add_error(Diagnostics *diagnostics, const GError *error);
guint diagnostics_count(const Diagnostics *diagnostics);

/* TRUE when nothing was added. Otherwise one ERROR_LOCATED holds every line, in file order. */
gboolean diagnostics_check(Diagnostics *diagnostics, GError **error);

/* Sets an ERROR_LOCATED for a single mistake, and returns FALSE. */
gboolean position_error(GError **error, const Position *position, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
