/* Which releases stay in a repository. */
#pragma once

#include "publish/update.h"

/* Sorts the update's releases, and marks the newest `count` of each package, or all for 0, and
 * whatever those need. Warns when a newest release needs an earlier one of another package. */
void keep_releases(Update *update, guint count);
