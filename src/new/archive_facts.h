/* What a source archive tells about itself. */
#pragma once

#include "util/json.h"

/* The values that templates/new/ fills a description from, each null when the archive does not say:
 * top_dir ("." when there is no single one), version, version_file, system, dir, autoreconf,
 * other_systems, summary, license, license_file, license_guess, homepage, mentions_mpi and docs. */
json_t *archive_survey(const char *path, GError **error);

/* The version in a name such as fftw-3.3.10, v1.2 or boost_1_81_0, with dots; or NULL. `package`
 * is passed over at its start, since it may end in a digit. */
char *version_in_name(const char *name, const char *package);
