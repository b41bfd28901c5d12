/* lint --rules and lint --explain. */
#pragma once

#include "cli/cli.h"
#include "lint/rule.h"

/* One rule in full, or for NULL a list of them all. */
void rules_print(const Rule *only, Format format);
