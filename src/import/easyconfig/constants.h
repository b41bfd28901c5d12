/* The names that EasyBuild defines for every easyconfig. */
#pragma once

#include "util/json.h"

#define PYPI "https://pypi.python.org/packages/source/"
#define PYPI_SOURCE PYPI "%(nameletter)s/%(name)s"

json_t *easyconfig_constants_new(const char *arch);
