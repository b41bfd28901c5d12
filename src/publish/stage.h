/* Writing a repository's next state where no client looks. */
#pragma once

#include "publish/options.h"
#include "publish/signing.h"
#include "publish/update.h"

/* `repodata` is a link to a folder whose name starts so. */
#define METADATA_FOLDER_PREFIX ".repodata-"

/* Makes the folder `stage` hold what is to change in the repository, laid out as there: the RPMs
 * that it lacks, the metadata and its link, and the .repo file. `key` may be NULL. */
gboolean stage_update(Update *update, const char *stage, const PublishOptions *options,
                      const SigningKey *key, GError **error);
