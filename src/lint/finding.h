/* What lint found. One finding stands for every cell that has it. */
#pragma once

#include "workspace/matrix.h"

typedef enum {
    SEVERITY_WARNING,
    SEVERITY_ERROR,
} Severity;

typedef struct {
    char *package; /* the file's name for one that packages share, such as OHPC_macros */
    const char *rule;
    Severity severity;
    Position position;
    /* It names no line, and no distro or family unless that is the point, so that it is the same in
     * each cell and after the file is edited elsewhere. */
    char *message;
    GPtrArray *cells;    /* of Cell, borrowed; none when it concerns no cell in particular */
    char *where;         /* what sets those cells apart: "aarch64, intel"; NULL when nothing does */
    char *waiver_reason; /* NULL unless it is waived */
    gboolean is_known;   /* an earlier revision has it too */
} Finding;

const char *severity_name(Severity severity);

typedef struct {
    GPtrArray *all; /* of Finding */
    GHashTable *by_identity;
} Findings;

Findings *findings_new(void);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

/* The finding that equals this one, which is added if need be. */
Finding *findings_add(Findings *findings, const char *package, const char *rule, Severity severity,
                      const Position *position, const char *message);
/* Puts them in the order of files and lines, and sets `where` against the Cells that were linted.
 */
void findings_finish(Findings *findings, const GPtrArray *linted);

/* Sets `is_known` in each finding that `earlier` has too, in all of its cells. Lines may have
 * moved, but a second finding like a known one is new. */
void findings_mark_known(Findings *findings, const Findings *earlier);
