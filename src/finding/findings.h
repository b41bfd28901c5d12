/* Findings collected without repeats, so that one run shows each of them once. */
#pragma once

#include "finding/finding.h"

typedef struct {
    GPtrArray *all; /* of Finding */
    GHashTable *by_identity;
    guint mistakes; /* how often one was added, repeats included */
} Findings;

Findings *findings_new(void);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

/* Takes `finding`, and lends the one that stands for it from now on. */
Finding *findings_add(Findings *findings, Finding *finding);

/* A mistake in a file that a user wrote. Only the first hundred are kept. */
void findings_add_mistake(Findings *findings, const Position *position, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Takes over a failure from reading one file, so that the other files are still looked at. */
void findings_add_failure(Findings *findings, const GError *error);
/* TRUE when there is no mistake. Otherwise one ERROR_LOCATED holds them all, in file order. */
gboolean findings_check(Findings *findings, GError **error);

/* Sets an ERROR_LOCATED for a single mistake, and returns FALSE. */
gboolean position_error(GError **error, const Position *position, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
