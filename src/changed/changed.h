/* --changed: telling the problems that a change brings from those that a git revision had already.
 * The whole workspace is taken as it was then, so deletions and shared files count. When it cannot
 * be checked as it was, a note says why and every problem is new. */
#pragma once

#include "changed/revision.h"
#include "check/check.h"
#include "lint/lint.h"

/* Sets `is_known` in the findings of `report` that the revision has too, in all of their cells. The
 * other arguments are those that gave `report`. Fails only when interrupted. */
gboolean revision_discount_findings(const Revision *revision, LintResult *report,
                                    const CellOptions *cell_options, const LintOptions *options,
                                    GError **error);

/* Applies check_report_discount(), and sets `failing` to the number of cells with a new error.
 * `build` and `install` are what the two environments of `report` were made from; `install` may be
 * NULL. Fails only when interrupted. */
gboolean revision_discount_problems(const Revision *revision, CheckReport *report,
                                    const CellOptions *cell_options,
                                    const EnvironmentOptions *build,
                                    const EnvironmentOptions *install, guint *failing,
                                    GError **error);
