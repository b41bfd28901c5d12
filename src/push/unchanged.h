/* A local cache that spares the requests for a package that has not changed. An entry is a digest
 * of the server's content and of ours, so it cannot go out of date. */
#pragma once

#include "push/push.h"

/* A set of digests; empty under --no-cache. */
GHashTable *known_load(const PushOptions *options);
gboolean known_contains(GHashTable *known, const Wanted *wanted, const ObsSourceInfo *info);
/* Stores the steps that are in order at the revisions in the plan's `infos`. */
void known_store(const PushPlan *plan);
