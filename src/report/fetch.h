/* What `fetch` got. */
#pragma once

#include "fetch/downloads.h"
#include "report/format.h"

void fetch_report_print(const Downloads *downloads, Format format);
