/* From the RPMs and folders that were named to the distros that they are for. */
#pragma once

#include "publish/options.h"

/* An Update for each distro that gets any, in the workspace's order, with `given` filled in. */
GPtrArray *given_rpms_read(char *const *paths, const PublishOptions *options, GError **error);
