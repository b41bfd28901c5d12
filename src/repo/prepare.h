/* Finding out what each repository holds now, and reading those that the cache lacks. */
#pragma once

#include "repo/repo.h"

/* Makes ready those that are not yet. The process must have one thread. */
gboolean repositories_prepare(const GPtrArray *repositories, const RepositoryOptions *options,
                              GError **error);

/* Gets the whole file lists of one that is ready. */
gboolean repository_prepare_files(const Repository *repository, GError **error);

/* Adds the path of each RPM below `folder`, passing over names that start with a dot. */
gboolean folder_find_rpms(const char *folder, GPtrArray *paths, GError **error);
