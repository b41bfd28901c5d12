/* What `check` found, in each format. */
#pragma once

#include "gate/gate.h"
#include "report/format.h"
#include "report/formats/page.h"

Page *gate_report_to_page(const Gate *gate, const char *revision, const Environment *for_install);
json_t *gate_report_to_json(const Gate *gate);
/* `revision` is that of --changed, or NULL. */
void gate_report_print(const Gate *gate, Format format, const char *revision);

/* Its failures to standard error, for a command whose results are something else. */
void gate_report_print_aside(const Gate *gate);
