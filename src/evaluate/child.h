/* One evaluation in a process of its own, within the limits of time and memory. */
#pragma once

#include "evaluate/request.h"

typedef struct {
    const EvaluateRequest *request;
    const char *folder;  /* where its spec is staged */
    GBytes *record;      /* the result */
    gboolean is_lasting; /* FALSE after a hang or a crash, which may not happen again */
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
 * cannot fork or a signal asks us to stop. No process that the child started outlives the call. */
gboolean child_run(Job *job, const JobSettings *settings);
