/* The flavors in a hand-written spec's own _multibuild. */
#pragma once

#include "description/package.h"

#define FLAVOR_MARK "@BUILD_FLAVOR@"

/* Adds a variant, NAME:FLAVOR, for each. */
gboolean package_add_flavors(Package *package, GError **error);
