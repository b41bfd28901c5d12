/* librpm evaluates specs in forked children, as another distro would. Most callers want
 * cells/cells.h, which renders the specs and gathers each cell's macros. */
#pragma once

#include "evaluate/evaluation.h"
#include "evaluate/request.h"

typedef struct {
    int jobs;
    gboolean no_cache; /* the cache is neither read nor written */
    gboolean want_text;
} EvaluateOptions;

/* That of the librpm in use. */
const char *evaluate_get_rpm_version(void);

/* One Evaluation for each EvaluateRequest in `requests`, in order. A spec that fails, hangs or
 * crashes gives a broken Evaluation, not an error; a machine that runs short gives one. The process
 * must have one thread. */
GPtrArray *evaluate_all(const GArray *requests, const EvaluateOptions *options, GError **error);
