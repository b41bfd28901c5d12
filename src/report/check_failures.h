/* A check's problems as text. Cells that fail for one reason are reported once, and what follows
 * from a failure comes after it. */
#pragma once

#include "check/check.h"
#include "report/formats/page.h"

/* `cells` holds some of the report's Cells. Their causes are brought in. */
char *failures_describe(const CheckReport *report, const GPtrArray *cells, gboolean with_warnings);
/* The same groups, for all the report's cells. */
void failures_add_to_page(const CheckReport *report, Page *page);
/* One cell's problems, with no grouping. */
char *failures_describe_cell(const Cell *cell);
