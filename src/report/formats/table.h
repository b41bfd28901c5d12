/* Rows of text under headings, to standard output: in columns, as markdown or as CSV. */
#pragma once

#include <glib.h>

#include "report/format.h"

/* An array of rows, of which the first is `headings`. That ends with NULL. */
GPtrArray *table_new(const char *const *headings);
/* Copies one value for each heading. NULL is an empty one. */
void table_add(GPtrArray *table, const char *const *values);
void table_print(const GPtrArray *table, Format format);
