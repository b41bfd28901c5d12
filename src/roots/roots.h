/* Build roots, or installations, for dependencies that belong to no package. */
#pragma once

#include "environment/environment.h"

typedef struct {
    const Environment *environment;
    const Platform *platform;
    gboolean install; /* on an empty system, as dnf and zypper would */
    /* For one build root; both may be NULL. */
    char **subpackages;
    char **prerequires;
} RootQuery;

typedef struct {
    char *label; /* may be NULL */
    Resolution *resolution;
} Root;

typedef struct {
    const RootQuery *query;
    GArray *all; /* of Root */
    gboolean ok;
    Resolver *resolver;
    ProjectConfig *empty_config;
} Roots;

/* One root. These strip the blanks from what they are given. */
Roots *roots_resolve(const RootQuery *query, char **dependencies, GError **error);
/* A root for each line of `text`: a label and dependencies, between tabs. */
Roots *roots_resolve_lines(const RootQuery *query, char *text, GError **error);
void roots_free(Roots *roots);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roots, roots_free)

/* The entry of that name in the first root, or else one that provides it; or NULL. */
const RootEntry *roots_find(const Roots *roots, const char *name);
