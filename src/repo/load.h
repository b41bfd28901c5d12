/* From a repository that is ready into a libsolv pool. */
#pragma once

#include <solv/repo.h>

#include "repo/repo.h"

/* Adds its packages, of every architecture and sources too, to `pool` as a new repo of its name.
 * They have all dependencies, a vendor, and the few files that primary.xml lists. The pool must be
 * set to DISTTYPE_RPM. It needs no network, and may be called for any number of pools. */
Repo *repository_load(const Repository *repository, Pool *pool, GError **error);

/* Gives the packages of `repo`, which repository_load() returned, their whole file lists. It may
 * download them, so call it only when a path has no provider, and once for a repo. A repository
 * that has no such lists is left as it is. Make the pool's whatprovides again afterwards. */
gboolean repository_load_files(const Repository *repository, Repo *repo, GError **error);
