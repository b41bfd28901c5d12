/* Two packages, cell by cell. */
#pragma once

#include "cells/cells.h"
#include "compare/differences.h"

typedef struct {
    CellOptions options;
    const GPtrArray *cells; /* of one package; those of its first variant come first */
} Side;

/* One variant and target. */
typedef struct {
    const Cell *cell;            /* of either side */
    const Cell *a, *b;           /* NULL where that side does not build it */
    Traits *a_traits, *b_traits; /* NULL unless both build it; without ohpcgen's conventions */
} CellPair;

typedef struct {
    CellSet *a, *b;
    GArray *pairs;          /* of CellPair */
    GPtrArray *cells;       /* each pair's */
    GPtrArray *differences; /* of Difference */
    GPtrArray *doubts;      /* likewise: `a` or `b` says what of that side could not be compared */
    GPtrArray *conventions; /* those of ohpcgen's that were set aside */
} SpecComparison;

/* The result borrows each side's workspace and environment. */
SpecComparison *compare_sides(const Side *a, const Side *b, GError **error);
/* Compares the sides again with each of their switches turned, and adds what only that shows. */
gboolean spec_comparison_try_switches(SpecComparison *comparison, const Side *a, const Side *b,
                                      GError **error);
void spec_comparison_free(SpecComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpecComparison, spec_comparison_free)

gboolean spec_comparison_agrees(const SpecComparison *comparison);
