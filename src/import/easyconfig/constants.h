/* The names that EasyBuild defines for every easyconfig. */
#pragma once

#include "util/json.h"

json_t *easyconfig_constants_new(const char *arch);
