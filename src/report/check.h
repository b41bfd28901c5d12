/* What `check-repos` found, in each format. */
#pragma once

#include "check/check.h"
#include "report/format.h"
#include "report/formats/page.h"

/* The errors and warnings, grouped, causes before consequences. Empty when there are none. */
char *check_report_describe(const CheckReport *report);
/* The whole report to standard output: as text, JSON, JUnit or markdown. */
void check_report_print(const CheckReport *report, Format format, const char *title);

/* `revision` is that of --changed, and `for_install` that of --install-env. Both may be NULL. */
Page *check_report_to_page(const CheckReport *report, const char *title, const char *revision,
                           const Environment *for_install);
json_t *check_report_to_json(const CheckReport *report);

/* Cells, as `check-repos --json` has them. */
json_t *checked_cells_to_json(const GPtrArray *cells);
/* {"name", "snapshot", "sample"} */
json_t *environment_to_json(const Environment *environment);
