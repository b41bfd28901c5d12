/* The variables that EasyBuild's toolchains set. */
#pragma once

#include "import/easyconfig/recipe.h"

/* "NAME=VALUE" for each in `mentioned` that the stack does not set. One with no counterpart gets a
 * FIXME at `key`. */
GPtrArray *recipe_missing_variables(Recipe *recipe, const char *key);
