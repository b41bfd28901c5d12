/* Lint's findings, to standard output. */
#pragma once

#include "cli/cli.h"
#include "lint/finding.h"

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
