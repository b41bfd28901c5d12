/* Reading a metadata file: checked against its checksum, unpacked, and within limits. */
#pragma once

#include <solv/repo.h>

#include "repo/index.h"

/* Adds the packages of a primary.xml, or the files of a filelists.xml to the packages there. */
gboolean metadata_add_primary(const MetadataFile *file, Repo *repo, GError **error);
gboolean metadata_add_filelists(const MetadataFile *file, Repo *repo, GError **error);

/* The whole of a small one. */
GString *metadata_read(const MetadataFile *file, GError **error);
