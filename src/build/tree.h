/* The folder that a cell is built in. That of a failed cell stays, for a shell or to resume in. */
#pragma once

#include "build/options.h"

/* Gives the cell an empty `tree`, unless it has one. A temporary one of an earlier run goes. */
gboolean tree_make(BuiltCell *cell, const BuildOptions *options, GError **error);
/* The same, but what its build has left under --work stays. */
gboolean tree_make_for_tests(BuiltCell *cell, const BuildOptions *options, GError **error);
/* The one that an earlier run left for the cell whose results are in `folder`, or NULL. */
char *tree_find(const char *folder);
/* Removes that one, unless it is under --work. */
void tree_drop(const char *folder);
/* Was it made by a clean build? */
gboolean tree_is_clean(const char *tree);
