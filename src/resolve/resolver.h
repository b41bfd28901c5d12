/* Build roots and installability, for one distro and architecture. */
#pragma once

#include "finding/finding.h"
#include "repo/rpms.h"
#include "resolve/build_request.h"
#include "resolve/pool/binary.h"
#include "resolve/pool/options.h"
#include "resolve/problem_kind.h"

typedef struct Resolver Resolver;

/* It remembers what it has read, so keep it for all cells of a platform. */
Resolver *resolver_new(const ResolverOptions *options);
void resolver_free(Resolver *resolver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Resolver, resolver_free)

/* Copies it into the project's own repository, in place of any of that name. Under all rules it
 * hides published packages of its name. Either call takes microseconds, and may come at any time.
 */
const Binary *resolver_put_package(Resolver *resolver, const LocalPackage *package);
/* The same for an RPM that has been built. */
const Binary *resolver_put_rpm(Resolver *resolver, const char *path, gpointer owner,
                               GError **error);
void resolver_remove_package(Resolver *resolver, const char *name);

typedef struct {
    const Binary *binary;
    const Binary *needed_by; /* NULL when the request or the config asked for it */
    int dependency;          /* for resolution_why() */
} RootEntry;

/* Free it before its Resolver. */
typedef struct {
    gboolean ok;         /* no problem is an error */
    GArray *root;        /* of RootEntry, in the order chosen; empty unless `ok` */
    GPtrArray *findings; /* of Finding, warnings too */
    GPtrArray *errors;   /* of char *: the errors again, as OBS lists them */
    Resolver *resolver;
} Resolution;

/* These fail only when file lists are needed and cannot be had. */
Resolution *resolver_build_root(Resolver *resolver, const BuildRequest *request, GError **error);
/* The bare expansion of `dependencies`, given as char *, as obs-build's get_build() does it. OBS's
 * other tests are left out, and findings have no hidden package, near name or fix. */
Resolution *resolver_expand(Resolver *resolver, const GPtrArray *dependencies, GError **error);
/* Can these Binaries be installed together on an empty system, as dnf and zypper would? */
Resolution *resolver_install(Resolver *resolver, const GPtrArray *binaries, GError **error);
/* The same for dependencies, given as char *. */
Resolution *resolver_install_dependencies(Resolver *resolver, const GPtrArray *dependencies,
                                          GError **error);
void resolution_free(Resolution *resolution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Resolution, resolution_free)

/* One of its findings in one line, which under `obs` rules is in OBS's words. */
const char *resolver_finding_get_line(const Finding *finding);

/* The package in the root that provides `dependency`, or NULL. One of that very name comes first.
 */
const Binary *resolution_find_provider(const Resolution *resolution, const char *dependency);
/* The dependency that brought an entry in. */
char *resolution_why(const Resolution *resolution, const RootEntry *entry);
/* The entry of the package of that name, or NULL. */
const RootEntry *resolution_find(const Resolution *resolution, const char *name);

/* Of Binary: those that provide `dependency` and that the build rules can choose, best first. */
GPtrArray *resolver_find_providers(Resolver *resolver, const char *dependency);
/* Of Binary: the published packages that the build rules can choose. */
GPtrArray *resolver_list_published(Resolver *resolver);
/* Of Binary: those of them that have a Requires on `name`, in any version. */
GPtrArray *resolver_find_requirers(Resolver *resolver, const char *name);
/* Of char *. */
GPtrArray *resolver_get_provides(Resolver *resolver, const Binary *binary);
GPtrArray *resolver_get_requires(Resolver *resolver, const Binary *binary);
GPtrArray *resolver_get_conflicts(Resolver *resolver, const Binary *binary);

/* Gets the whole file lists, which may be downloaded. The next two know few paths without it. */
gboolean resolver_load_files(Resolver *resolver, GError **error);
/* Of char *. It holds folders too, and does not say which they are. */
GPtrArray *resolver_get_files(Resolver *resolver, const Binary *binary);
/* Each path whose last part is in the set `base_names`, to the published Binaries that have it. */
GHashTable *resolver_find_files(Resolver *resolver, GHashTable *base_names);

/* Of char *: the packages that the config has unpacked into a root before rpm can run there. */
GPtrArray *resolver_list_preinstalled(Resolver *resolver);
/* Lends the RPM of a published Binary. */
PublishedRpm *resolver_get_rpm(Resolver *resolver, const Binary *binary, GError **error);
