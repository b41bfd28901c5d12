/* From the command line to the driver, and from a check's report to the user. */
#pragma once

#include "cli/cli.h"
#include "driver/check.h"

/* From --define, -j and --no-cache. The workspace must be open; `environment` may be NULL. */
DriverOptions cli_driver_options(const Cli *cli, Environment *environment);

/* The errors and warnings, grouped, causes before consequences. Empty when there are none. */
char *check_report_describe(const CheckReport *report);
/* That text to standard error, for a command whose results are something else. */
void check_report_print_failures(const CheckReport *report);
/* The whole report to standard output: as text, JSON, JUnit or markdown. */
void check_report_print(const CheckReport *report, Format format);
