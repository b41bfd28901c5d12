/* Noticing that a push from a checkout that is behind would take back a colleague's push. */
#pragma once

#include "push/push.h"

/* The commits' comment: the user's, or one that names the checkout's git commit. */
char *push_comment(const PushOptions *options);

/* Warns of each package whose newest revision holds work that this checkout seems to lack. */
gboolean push_warn_of_colleagues(const PushPlan *plan, GError **error);

/* Records that this checkout has what the server now has of the plan's packages. */
void push_remember_own(const PushPlan *plan);
