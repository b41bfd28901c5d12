/* JUnit XML, as CI systems read it. */
#pragma once

#include "report/formats/grid.h"

/* To standard output: a suite for each target, a case for each entry. Pending counts as skipped. */
void junit_print(const Grid *grid, const char *title);
