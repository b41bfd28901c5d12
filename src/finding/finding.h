/* Something that is wrong: in a user's file, a cell, a build root or an RPM. */
#pragma once

#include "util/json.h"

typedef struct {
    const char *file;
    int line;             /* from 1; 0 when unknown */
    int column;           /* from 1; 0 when unknown */
    const char *key_path; /* stands in for the line in JSON files: "build.args[2]" */
} Position;

/* "FILE:LINE:COLUMN", or as much of that as is known. */
char *position_to_text(const Position *position);

typedef enum {
    SEVERITY_WARNING,
    SEVERITY_ERROR,
    SEVERITY_FATAL, /* an error at which the build is certain to stop; it is shown as any other */
} Severity;

const char *severity_name(Severity severity);

typedef struct {
    Severity severity;
    const char *rule;  /* nothing-provides; NULL for a mistake that keeps a file from being read */
    Position position; /* its file may be NULL */
    char *message;
    char *fix; /* may be NULL, as may all the pointers below but the two arrays */

    char *package;       /* whose it is; a file's name for one that packages share */
    GPtrArray *cells;    /* of Cell, borrowed: those that have it, unless a Cell holds it */
    char *waiver_reason; /* when it is waived */
    gboolean is_doubt;   /* it keeps a cell from being judged, and may be no fault */
    gboolean is_known;   /* an earlier revision has it too */

    /* For one that concerns a dependency. */
    char *dependency;
    GPtrArray *chain;         /* of char *: the packages that lead to `dependency` */
    gboolean at_install;      /* else it concerns the build */
    struct Cell *through;     /* the last sibling in that chain */
    const struct Cell *cause; /* the cell whose own failure this follows from */
    json_t *details;          /* what else is known, as further members of its JSON */
} Finding;

/* `position` may be NULL. */
Finding *finding_new(Severity severity, const char *rule, const Position *position,
                     const char *format, ...) G_GNUC_PRINTF(4, 5);
Finding *finding_new_valist(Severity severity, const char *rule, const Position *position,
                            const char *format, va_list args) G_GNUC_PRINTF(4, 0);
void finding_free(Finding *finding);
/* An array that owns its Findings. */
GPtrArray *finding_list_new(void);

gboolean finding_is_error(const Finding *finding);
/* Is it neither waived nor known? */
gboolean finding_is_open(const Finding *finding);
/* How many in a list are open, and are warnings or else errors. */
guint finding_list_count(const GPtrArray *list, Severity severity);
/* By file, line and column, for g_ptr_array_sort(). */
int finding_compare_places(gconstpointer a, gconstpointer b);
