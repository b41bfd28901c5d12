/* From a staged repository to the one that clients see. One rename makes the change. */
#pragma once

#include "publish/update.h"

/* `stage` must be on the repository's file system. */
gboolean commit_update(const Update *update, const char *stage, GError **error);

/* Removes the RPMs and the metadata that the repository once listed, and no longer does. */
void remove_unlisted(const char *folder);
