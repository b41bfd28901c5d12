/* Until the scheduler has looked at a commit, which can take minutes on a busy server, OBS shows
 * the result of the sources before as if it were current. Its job history tells the two apart. */
#pragma once

#include "obs/results.h"

typedef struct JobHistory JobHistory;

/* It borrows `project`. */
JobHistory *job_history_new(const ObsProject *project);
void job_history_free(JobHistory *history);

/* Call it when the results have been read again. */
void job_history_expire(JobHistory *history);
/* Is the result of `build`, a success or else a failure, of other sources than those of `info`? */
gboolean job_history_check(JobHistory *history, const ObsBuild *build, gboolean has_succeeded,
                           const ObsSourceInfo *info, gboolean *is_outdated, GError **error);
