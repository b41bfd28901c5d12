/* What the parts of the planner share. */
#pragma once

#include "push/push.h"

PushStep *push_step_new(const char *name);
void push_step_free(gpointer step);
PushChange *push_step_add_change(PushStep *step, const char *file, PushAction action);

/* Sets the change's diff. NULL stands for a file that is not there. */
gboolean push_change_set_diff(PushChange *change, const char *folder, const char *before,
                              const char *after, GError **error);
/* Sets the diff from a file on the server to one of ours, if they are text. Either may be NULL. */
gboolean push_change_compare_files(PushChange *change, const PushOptions *options,
                                   const char *package, const char *revision, const ObsFile *theirs,
                                   const ObsFile *ours, GError **error);

/* Fill in a step's changes: for a package's files, and for deleting a package. */
gboolean push_plan_files(PushStep *step, const PushOptions *options, GError **error);
gboolean push_plan_deletion(PushStep *step, const PushOptions *options, GError **error);

/* Ours with their manifest, and all of the server's that are not being deleted. */
GPtrArray *push_step_files_to_commit(const PushStep *step);

/* Writes the changes that push_plan_project() has found. */
gboolean push_write_project(const PushPlan *plan, GError **error);
