/* What `outdated` found, in each format. */
#pragma once

#include "outdated/outdated.h"
#include "report/format.h"

/* Of ReleaseCheck. */
void outdated_report_print(const GPtrArray *checks, gboolean offline, Format format);
