/* The order in which cells can be built, from their dependencies on one another. It needs no
 * repositories. */
#pragma once

#include "cells/cells.h"

typedef struct BuildStep {
    const Cell *cell;
    /* Of BuildStep: the cells whose packages are in its build root, as BuildRequires or through
     * the Requires of those. It is itself among them only in a cycle of one. */
    GPtrArray *needs;
    GPtrArray *direct; /* those of `needs` that its BuildRequires name */
    guint stage;       /* from 1: above that of all it needs, but for those in its cycle */
    guint cycle;       /* 0, or a number that the cells of one cycle share */
} BuildStep;

/* A BuildStep for each Cell in `cells`, by stage and then in the order given. Only cells
 * in `cells` count as providers. One that is broken or excluded needs and provides nothing. */
GPtrArray *order_cells(const GPtrArray *cells);

/* The borrowed steps, in order, of the Variants in `changed` and of all that they rebuild. */
GPtrArray *order_after(const GPtrArray *steps, const GPtrArray *changed);

/* All the steps of order_cells(), merged into one for each variant, by stage and then by name. Its
 * `cell` is any one of the variant's. */
GPtrArray *order_variants(const GPtrArray *steps);

/* Says whether a dependency, which `provider` would meet, is met without building that. */
typedef gboolean (*OrderIsMet)(const Cell *provider, const char *dependency, gpointer data);

/* Of Cell: those in `asked`, and then those in `all` that they use, to build or to run, and so on.
 */
GPtrArray *order_with_used(const GPtrArray *all, const GPtrArray *asked, OrderIsMet is_met,
                           gpointer data);
