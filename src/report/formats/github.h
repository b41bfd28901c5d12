/* Annotations, as GitHub Actions reads them from a step's output. */
#pragma once

#include "finding/finding.h"

/* `where` follows the message in brackets, unless it is NULL. */
void github_print_finding(const Finding *finding, const char *where);
