/* Fetching the tarballs that a push needs. */
#pragma once

#include "obs/files.h"
#include "source/fetch.h"

/* Gives each ObsFile of `tarballs` its content and checksums. */
gboolean push_fetch_tarballs(const GPtrArray *tarballs, const FetchOptions *options,
                             GError **error);
