/* What `build` did, in each format. */
#pragma once

#include "build/build.h"
#include "report/format.h"

void build_report_print(const BuildReport *report, const BuildOptions *options, Format format);
/* Writes report.json, report.md and report.xml to the output folder: nobody builds for hours again
 * to get another format. */
gboolean build_report_save(const BuildReport *report, const BuildOptions *options, GError **error);
/* So that a run that is cut short does not leave the reports of the one before it. */
void build_report_remove(const char *output);

/* A line on standard error, when a cell's turn has ended. */
void build_report_cell(const BuiltCell *cell);
