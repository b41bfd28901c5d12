/* What `lint` found, and its rules. */
#pragma once

#include "lint/lint.h"
#include "report/format.h"

/* `revision` is that of --changed, or NULL. */
void lint_report_print(const LintResult *result, Format format, guint cell_count,
                       const char *revision);

/* One rule in full, or for NULL a list of them all. */
void lint_rules_print(const Rule *only, Format format);
