/* Upstream's versions, and what rpm and the module get in their place. */
#pragma once

#include "description/package.h"

/* The Version tag: 1.5.0rc1 gives 1.5.0~rc1, and a snapshot of a commit sorts before the release
 * that it names. */
char *description_rpm_version(const Variant *variant);

/* The version in the prefix and the module's name: upstream's, with a snapshot's mark. */
char *description_path_version(const Variant *variant);

/* The first item of `sources`. Its `node` is NULL when there is none, and a branch has no keys. */
SourceItem description_main_source(const Variant *variant);
/* rpm's Version, after "EPOCH:" if it has one. */
char *description_epoch_version(const Variant *variant);
