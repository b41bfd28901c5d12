/* What the stages of a build share. */
#pragma once

#include "build/clean_root.h"
#include "build/options.h"

typedef struct {
    const BuildOptions *options;
    const CellSet *evaluated;
    GPtrArray *cells;     /* of BuiltCell, in build order */
    GHashTable *supplies; /* a CellGroup to its RootSupply, in a clean build */
} Builder;

static inline RootSupply *builder_get_supply(const Builder *builder, const BuiltCell *cell)
{
    return g_hash_table_lookup(builder->supplies, cell->step->cell->group);
}

/* compile.c: gives each cell its RPMs, new or unchanged, and verifies them. */
gboolean builder_compile(Builder *builder, GError **error);
/* test.c: runs the tests of each cell that is installed, or in a clean build can be. */
gboolean builder_test(Builder *builder, GError **error);
