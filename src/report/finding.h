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

/* `explanation`, unless `told` has what it ends with, "needs X" and why that is not to be had: then
 * it stops after X. `told` is a set of strings that it owns, and gains that ending. */
char *explanation_abridge(const char *explanation, GHashTable *told);
/* Where that ending starts, whichever way leads to it. */
const char *explanation_find_reason(const char *explanation);
