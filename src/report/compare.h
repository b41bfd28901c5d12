/* The report of `compare`. */
#pragma once

#include "compare/compare.h"
#include "report/format.h"

/* `a` and `b` are the two sides as the user typed them. */
void compare_report_print(const SpecComparison *comparison, const char *a, const char *b,
                          Format format);
