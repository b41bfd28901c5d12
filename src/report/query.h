/* What rpm makes of each cell. */
#pragma once

#include "cells/cell_set.h"
#include "report/format.h"

void query_report_print(const CellSet *evaluated, Format format);
