/* What a cell's %prep does, as steps that can be tried without a shell. */
#pragma once

#include "evaluate/evaluation.h"
#include "lint/shell_text.h"
#include "source/prep.h"

/* Where a step comes from. */
typedef struct {
    guint line;
    const char *file; /* of an archive or a patch: its name; borrowed from the plan */
    gboolean is_sure; /* all that the script did before is in the steps too */
} StepOrigin;

typedef struct {
    GPtrArray *steps; /* of PrepStep; archives and patches have just their names for paths */
    GArray *origins;  /* of StepOrigin, one for each */
    GPtrArray *files; /* holds the names */
    char *folder; /* where the later sections start, from the top; NULL if %prep is not followed to
                     its end */
    gboolean is_sure; /* nothing was passed over */
} PrepPlan;

/* It goes as far as the script can be followed: past commands that only edit files, but not past
 * one that may move or make them. */
PrepPlan *prep_plan_new(const ShellScript *prep, const Evaluation *evaluation);
void prep_plan_free(PrepPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrepPlan, prep_plan_free)

/* Does the command leave the tree as it is, and the current folder too? */
gboolean command_changes_no_file(const ShellCommand *command);
