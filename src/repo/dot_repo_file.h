/* The .repo files of dnf and zypper. */
#pragma once

#include "repo/repo.h"
#include "repo/variables.h"

/* Is it a .repo file, or a folder of those that is no repository itself? */
gboolean repo_file_is_at(const char *address);

/* The enabled Repositories there, by priority and then as listed; none is an error. */
GPtrArray *repo_file_load(const char *address, const RepoVariables *variables,
                          const RepositoryOptions *options, GError **error);
