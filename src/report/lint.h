/* What `lint` found, and its rules. */
#pragma once

#include "lint/lint.h"
#include "report/format.h"
#include "report/formats/page.h"

/* `revision` is that of --changed, or NULL. */
void lint_report_print(const LintResult *result, Format format, guint cell_count,
                       const char *revision);

/* The parts of that. As text, a mistake that a file repeats is printed once; the first returns the
 * Findings as the summary is to count them. */
GPtrArray *lint_report_print_findings(const LintResult *result, Format format);
void lint_report_print_summary(const GPtrArray *findings, guint cell_count, const char *revision);
json_t *lint_report_to_json(const LintResult *result);
void lint_report_add_to_page(const LintResult *result, Page *page);

/* One rule in full, or for NULL a list of them all. */
void lint_rules_print(const Rule *only, Format format);
