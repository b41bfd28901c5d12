/* How the builds on OBS are doing, in each format. */
#pragma once

#include "report/format.h"
#include "report/formats/page.h"
#include "status/log.h"

void status_report_print(const ProjectStatus *status, Format format);
Page *status_report_to_page(const ProjectStatus *status);

/* A line on standard error, while watching. */
void status_report_change(const CellBuild *build);

/* Says so if there was no log, or only an earlier build's. */
void status_report_log_end(const BuildLog *log);
