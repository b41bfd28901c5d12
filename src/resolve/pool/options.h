/* What a platform's pool is made from. */
#pragma once

#include "obstext/project_config.h"
#include "repo/repo.h"

/* It borrows all of these. */
typedef struct {
    const char *arch;
    const GPtrArray *repositories; /* of Repository, in path order */
    gboolean uses_solver;          /* build roots follow `solver` rules, not `obs` */
    /* NULL when none is known: ties and path dependencies are then warnings. */
    const ProjectConfig *config;
    gboolean keeps_solutions; /* the solver's answers are read from the cache, and written there */
} ResolverOptions;
