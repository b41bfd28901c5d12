/* One Finding, as a line of text or as JSON. */
#pragma once

#include "finding/finding.h"

/* "FILE:LINE:COLUMN: error: MESSAGE (WHERE) [RULE]". `file` is its file as it is to be shown; that
 * and `where` may be NULL. */
void finding_print(const Finding *finding, const char *file, const char *where);

/* {"package", "rule", "severity", "file", "line", "message"} */
json_t *finding_to_json(const Finding *finding, const char *package, const char *file);

/* A line or column; null for 0. */
json_t *position_part_to_json(int number);

/* Its message, and its fix on a line below. */
char *finding_explain(const Finding *finding);
