/* What a cell's %prep does, and how its build starts, as steps that can be tried without a shell.
 */
#pragma once

#include "evaluate/evaluation.h"
#include "lint/shell_text.h"
#include "source/prep.h"

/* Where a step comes from, and what its failure means. */
typedef struct {
    const ShellScript *script; /* NULL for a file of %doc or %license */
    guint line;
    char *name;        /* the step's path, before it is looked up among the sources */
    gboolean is_sure;  /* nothing that was passed over can have a bearing on it */
    gboolean may_fail; /* the script goes on if it does */
} StepOrigin;

typedef struct {
    GPtrArray *steps;   /* of PrepStep; the path of a source or a patch is just its name */
    GPtrArray *origins; /* of StepOrigin, one for each */
    gboolean is_whole;  /* all of %prep was followed */
} PrepPlan;

/* `scripts` are the cell's ShellScripts. NULL when its %prep unpacks nothing. */
PrepPlan *prep_plan_new(const GPtrArray *scripts, const Evaluation *evaluation);
void prep_plan_free(PrepPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrepPlan, prep_plan_free)
/* The same text for plans that do the same, so that one cell is tried for them all. */
char *prep_plan_describe(const PrepPlan *plan);
