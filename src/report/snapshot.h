/* What `snapshot` wrote. */
#pragma once

#include "freeze/freeze.h"
#include "report/format.h"

/* `counts` holds SnapshotCounts. */
void snapshot_report_print(const char *path, const Environment *environment, const GArray *counts,
                           Format format);
