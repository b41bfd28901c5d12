/* A binary package, as answers name it. */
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
