/* How often each spec has hung. A command evaluates in several rounds and processes, and all of
 * them share the counts. */
#pragma once

#include "evaluate/child.h"

/* Gives each Job its spec's count. */
gboolean timeouts_share(const GPtrArray *jobs, GError **error);
/* Names the specs that were waited for, since they may be none that the user asked about. */
void timeouts_report(const GPtrArray *jobs, guint seconds);
