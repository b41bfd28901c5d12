/* The check counts all the workspace's packages as about to be built, but a push may leave some
 * out.
 */
#pragma once

#include "check/check.h"
#include "push/push.h"

/* Of Variant: those in the build roots of the report's cells, and in theirs, that are not `chosen`.
 */
GPtrArray *push_find_siblings(const CheckReport *report, const GPtrArray *chosen);

/* Warns of those of `siblings` that the plan's project lacks, or holds in another state. */
void push_warn_of_siblings(const PushPlan *plan, const GPtrArray *siblings);
