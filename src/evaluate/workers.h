/* Evaluations on several cores. Each worker sets librpm up once for a target, and forks a child
 * from that state for each spec, since a parse leaves macros and Lua globals behind. */
#pragma once

#include "evaluate/child.h"

/* Fills in the result of each Job in `jobs`, which it reorders. Interrupts must be deferred. */
gboolean workers_run(GPtrArray *jobs, int count, const JobSettings *settings, GError **error);
