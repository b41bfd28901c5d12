/* One evaluation in a process of its own, within the limits of time and memory. */
#pragma once

#include "evaluate/request.h"
#include "util/shortage.h"

typedef enum {
    ENDING_LASTING,
    ENDING_CRASHED, /* rpm or its shell did, or ran out of memory, which may not happen again */
    ENDING_TIMED_OUT,
    ENDING_NOT_TRIED,
} Ending;

typedef struct {
    const EvaluateRequest *request;
    const char *folder; /* where its spec is staged */
    gint *timeouts;     /* its spec's count, in memory that the workers share */
    GBytes *record;     /* the result */
    Ending ending;
    Shortage shortage; /* with any, the result means nothing */
} Job;

typedef struct {
    const char *scratch;
    gboolean want_text;
    guint seconds;
} JobSettings;

/* Readies this process, itself a forked one, to have such children. Signals that would end it are
 * held back from here on. */
gboolean child_prepare(const JobSettings *settings);

/* Fills in the job's result. librpm must be set up for its target. FALSE, with errno set, when it
 * cannot fork or a signal asks us to stop. No process that the child started outlives the call. A
 * spec that has hung a few times is not tried again. */
gboolean child_run(Job *job, const JobSettings *settings);
