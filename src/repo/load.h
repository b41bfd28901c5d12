/* From a repository that is ready into a libsolv pool. */
#pragma once

#include "repo/repo.h"
#include "repo/table.h"

/* Its packages, of every architecture and sources too, for an empty `repo` whose pool is set to
 * DISTTYPE_RPM. It needs no network, and may be called for any number of pools. */
RepoTable *repository_open_table(const Repository *repository, Repo *repo);

/* Gives the packages of that `repo` their file lists, as whole as the repository has them. It may
 * download them, so call it only when a path has no provider, and once for a repo. */
gboolean repository_load_files(const Repository *repository, Repo *repo, GError **error);
