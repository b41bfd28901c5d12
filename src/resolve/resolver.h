/* Build roots and installability, for one distro and architecture. */
#pragma once

#include "finding/finding.h"
#include "obstext/project_config.h"
#include "repo/repo.h"
#include "resolve/pool/binary.h"
#include "resolve/problem_kind.h"

typedef struct Resolver Resolver;

/* It borrows all of these. */
typedef struct {
    const char *arch;
    const GPtrArray *repositories; /* of Repository, in path order */
    gboolean uses_solver;          /* build roots follow `solver` rules, not `obs` */
    /* NULL when none is known: ties and path dependencies are then warnings. */
    const ProjectConfig *config;
} ResolverOptions;

/* Loads the repositories, which is the costly part: keep it for all cells of a platform. */
Resolver *resolver_new(const ResolverOptions *options, GError **error);
void resolver_free(Resolver *resolver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Resolver, resolver_free)

/* A package that the workspace will build. The lists hold char *, as rpm writes dependencies
 * ("a", "a >= 1", "(a or b)"), and any may be NULL. It always provides its own name and version. */
typedef struct {
    const char *name;
    const char *evr;
    const char *arch;
    const GPtrArray *provides;
    const GPtrArray *requires;
    const GPtrArray *conflicts;
    const GPtrArray *obsoletes;
    const GPtrArray *recommends;
    const GPtrArray *supplements;
    const GPtrArray *files; /* paths that it is known to hold */
    gpointer owner;
} LocalPackage;

/* Copies it into the project's own repository, in place of any of that name. Under all rules it
 * hides published packages of its name. Either call takes microseconds, and may come at any time.
 */
const Binary *resolver_put_package(Resolver *resolver, const LocalPackage *package);
void resolver_remove_package(Resolver *resolver, const char *name);

/* Lists of char *; any may be NULL. */
typedef struct {
    const GPtrArray *requires;    /* BuildRequires. As on OBS, "-x" ignores x and "!x" forbids it */
    const GPtrArray *conflicts;   /* BuildConflicts */
    const GPtrArray *ignores;     /* #!BuildIgnore */
    const GPtrArray *subpackages; /* the names of the packages that this build makes */
    /* Their Requires(pre), Requires(post) and PreReq, which OBS puts into the build root too. */
    const GPtrArray *prerequires;
} BuildRequest;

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

/* rpm finds such names in the built files: libotf2.so.10()(64bit), pkgconfig(otf2), a path. */
gboolean name_is_found_by_build(const char *name);

/* Of Binary: those that provide `dependency` and that the build rules can choose, best first. */
GPtrArray *resolver_find_providers(Resolver *resolver, const char *dependency);
/* Of Binary: the published packages that the build rules can choose. */
GPtrArray *resolver_list_published(Resolver *resolver);
/* Of Binary: those of them that have a Requires on `name`, in any version. */
GPtrArray *resolver_find_requirers(Resolver *resolver, const char *name);
/* Of char *. */
GPtrArray *resolver_get_provides(Resolver *resolver, const Binary *binary);
GPtrArray *resolver_get_requires(Resolver *resolver, const Binary *binary);
