/* What `drift` found. */
#pragma once

#include "drift/drift.h"
#include "report/format.h"

void drift_report_print(const Drift *drift, Format format);
