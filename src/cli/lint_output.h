/* Lint's findings and rules, to standard output. */
#pragma once

#include "cli/cli.h"
#include "lint/rule.h"

typedef struct {
    guint errors;
    guint warnings;
    guint waived;
    guint known;
} FindingCounts;

/* Waived and known findings count as neither errors nor warnings. */
FindingCounts findings_count(const Findings *findings);
/* `revision` is that of --changed, or NULL. */
void findings_print(const Findings *findings, Format format, guint cell_count,
                    const char *revision);

/* With their explanations when `only` names one. */
void rules_print(const Rule *only, Format format);
