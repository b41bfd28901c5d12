/* What `push` did, or would do. */
#pragma once

#include "push/push.h"
#include "report/format.h"

/* A line for a step that has just been taken. */
void push_report_step(const PushPlan *plan, const PushStep *step);

/* The rest, once the plan has been applied or not. */
void push_report_print(const PushPlan *plan, gboolean applied, Format format);

/* After a failed check of the project that --create-project would make. */
void push_report_build_paths(const PushPlan *plan);
