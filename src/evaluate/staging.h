/* A spec and the files beside it: as one digest, and as one folder for rpm to read. */
#pragma once

#include "evaluate/evaluate.h"

/* rpm drops comments, so in the staged copy each #!BuildIgnore line and its like first echoes this
 * and itself. That way it is heard only under the conditions that hold. */
#define DIRECTIVE_MARK "ohpcgen-directive "

/* Adds all that the spec can read through %{_sourcedir}. FALSE when it includes a file from
 * elsewhere, so that the digest does not cover it. */
gboolean staging_digest(const SpecInput *spec, GChecksum *checksum);

/* Makes `folder`, with the spec and its files in it. */
gboolean staging_fill(const SpecInput *spec, const char *folder, GError **error);
