/* From the command line to the driver, and from a check's report to the user. */
#pragma once

#include "cli/cli.h"
#include "check/check.h"

/* From --define, -j and --no-cache. The workspace must be open; `environment` may be NULL. */
DriverOptions cli_driver_options(const Cli *cli, Environment *environment);
/* For a command that can do without: `environment` stays NULL unless an option names one. */
gboolean cli_open_environment_if_given(Cli *cli, const GPtrArray *cells, Environment **environment,
                                       GError **error);

/* The errors and warnings, grouped, causes before consequences. Empty when there are none. */
char *check_report_describe(const CheckReport *report);
/* That text to standard error, for a command whose results are something else. */
void check_report_print_failures(const CheckReport *report);
/* The whole report to standard output: as text, JSON, JUnit or markdown. */
void check_report_print(const CheckReport *report, Format format);

/* CheckedCells, as `check-repos --json` has them. */
json_t *checked_cells_to_json(const GPtrArray *cells);
/* {"name", "snapshot", "sample"} */
json_t *environment_to_json(const Environment *environment);
