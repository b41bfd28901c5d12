/* What a build is asked to do. */
#pragma once

#include "build/built_cell.h"
#include "build/rpmbuild.h"
#include "source/fetch.h"

typedef struct {
    CellOptions cell_options;
    RpmbuildOptions rpmbuild;
    FetchOptions fetch;
    const char *output; /* an absolute path */
    const char *work;   /* where build trees go, and stay; NULL for temporary ones */
    gboolean clean;     /* each cell gets a fresh root, from the environment */
    gboolean with_used;
    gboolean force;
    guint at_once; /* how many cells */
    gboolean install;
    char *const *install_command; /* NULL for rpm */
    char **ignored_rules;         /* of verify */
    gboolean no_tests;
    guint test_seconds;
    void (*on_built)(const BuiltCell *cell); /* hears of each cell when its turn has ended */
} BuildOptions;
