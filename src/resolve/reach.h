/* The part of a Resolver's repositories that can bear on some dependencies, for a snapshot. */
#pragma once

#include "resolve/resolver.h"

typedef struct {
    const Binary *binary;
    guint repository; /* an index into the resolver's repositories */
    /* Lists of char *. `files` has only the paths that something in reach depends on. */
    GPtrArray *provides, *requires, *conflicts, *obsoletes, *recommends, *supplements, *files;
} ReachedPackage;

typedef struct {
    /* Of ReachedPackage, published ones only, in the order loaded. Hidden versions are here too,
     * and so is whatever hides them. */
    GPtrArray *packages;
    GPtrArray *names; /* sorted: every name and path whose providers are all among them */
} Reach;

/* Follows `dependencies`, which holds char *, the config's own lists, and the Requires of the
 * workspace's packages, through every provider. It may download file lists. */
Reach *resolver_reach(Resolver *resolver, const GPtrArray *dependencies, GError **error);
void reach_free(Reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, reach_free)
