/* A description's tests, as scripts to run against its installed module. */
#pragma once

#include "workspace/matrix.h"

typedef struct {
    char *name;
    char *script; /* for bash, in an empty folder; it loads the cell's families and module first */
} ModuleTest;

/* Of ModuleTest: the description's `tests` that apply to `cell`. None for a hand-written spec. */
GPtrArray *render_tests(Workspace *workspace, const Cell *cell, GHashTable *expansions,
                        GError **error);
/* Of char *: the macros of its spec whose `expansions` that needs, for the placeholders. */
GPtrArray *module_tests_list_macros(const Cell *cell);
