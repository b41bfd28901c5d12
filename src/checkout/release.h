/* The OBS configuration of an OpenHPC checkout: misc/obs/config*, with one section a release. */
#pragma once

#include "description/package.h"

typedef struct OhpcRelease OhpcRelease;

/* The section `wanted`. For NULL, the newest whose version starts with the number `series`, or the
 * newest of all; `*release` is then NULL when the checkout has no configuration. */
gboolean ohpc_release_load(const char *root, const char *wanted, const char *series,
                           OhpcRelease **release, GError **error);
void ohpc_release_free(OhpcRelease *release);

const char *ohpc_release_get_version(const OhpcRelease *release);
/* A list of the section, with the position of its key; NULL when it has none. */
const Node *ohpc_release_get_list(const OhpcRelease *release, const char *key);
/* The section's own families or a package's, by `axis`: "compiler" or "mpi". Of Node. */
GPtrArray *ohpc_release_family_lists(const OhpcRelease *release, const char *axis);

/* The item that names a package among those that the release rebuilds, or NULL. */
const Node *ohpc_release_find_package(const OhpcRelease *release, const char *name, Level *level);
/* Applies the skips and the overrides for its package's name to a variant. */
void ohpc_release_narrow(const OhpcRelease *release, const Targets *targets, Variant *variant);

/* Of Finding: its keys that nothing reads, and its packages that are not among these names. */
GPtrArray *ohpc_release_find_slips(const OhpcRelease *release, const Targets *targets,
                                   const GPtrArray *packages);
