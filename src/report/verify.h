/* What `verify` found, for each command that shows it. */
#pragma once

#include "report/format.h"
#include "util/json.h"
#include "verify/verify.h"

/* Each package with its size and findings, to standard output. */
void verification_print(const Verification *verification);
/* {"packages": [...], "findings": [...]} */
json_t *verification_to_json(const Verification *verification);

void verify_rules_print(Format format);
