/* A build order, in each format. */
#pragma once

#include "order/plan.h"
#include "report/format.h"

void order_report_print(const BuildPlan *plan, Format format);
