/* Would dnf and zypper install what is about to be published? */
#pragma once

#include "publish/options.h"
#include "publish/update.h"

/* Tries each new RPM of these planned Updates alone, on an empty system that has the environment's
 * repositories and the updated one. Those that fail get a Finding. */
gboolean try_installing(const GPtrArray *updates, const PublishOptions *options, GError **error);
