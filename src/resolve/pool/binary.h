/* A binary package, as answers name it and as the workspace offers it. */
#pragma once

#include "util/json.h"

/* The repository that holds the workspace's own packages. */
#define WORKSPACE_REPOSITORY "workspace"

/* It belongs to its Resolver and lasts as long, even once replaced. One package has one Binary, so
 * pointers may be compared. */
typedef struct {
    char *name;
    char *evr;
    char *arch;
    const char *repository;
    gpointer owner; /* of a workspace package; NULL for a published one */
    int id;         /* for the resolver */
} Binary;

/* {"name", "version", "arch", "repository"}, or null for NULL. */
json_t *binary_to_json(const Binary *binary);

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
