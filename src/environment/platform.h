/* An environment as one distro and architecture see it. */
#pragma once

#include "resolve/resolver.h"
#include "target/target.h"

typedef struct {
    const Distro *distro;
    const char *arch;
    gboolean uses_solver;          /* its rules are `solver`, not `obs` */
    GPtrArray *repositories;       /* of Repository, borrowed, in path order */
    char *config;                  /* the project config's text; NULL when none is known */
    char *config_name;             /* where that came from, for messages */
    ProjectConfig *project_config; /* that text as this distro and architecture read it, or NULL */
    gboolean no_cache;
} Platform;

void platform_free(Platform *platform);

/* FALSE when the platform is a snapshot that does not know who provides `name`. */
gboolean platform_covers(const Platform *platform, const char *name);

/* The result borrows from the environment. */
Resolver *platform_open_resolver(const Platform *platform);
