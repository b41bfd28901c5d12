/* The package table, in each format. */
#pragma once

#include "list/list.h"
#include "report/format.h"

void list_report_print(const PackageTable *packages, Format format);
