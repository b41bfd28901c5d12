/* One build's log on OBS. */
#pragma once

#include "status/status.h"

/* Gets whole lines, and returns FALSE when it can take no more. */
typedef gboolean (*LogPrinter)(const char *lines);

typedef struct {
    const CellBuild *build;
    const char *code; /* the build's, at the end */
    gboolean exists;
} BuildLog;

/* Passes on the log of the only build in `status`, or of the only one that has failed. With
 * `follow`, it takes the only one that is building, and waits for its end. */
gboolean build_log_read(ProjectStatus *status, gboolean follow, LogPrinter print, BuildLog *log,
                        GError **error);
