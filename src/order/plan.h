/* The part of a workspace's build order that was asked for. */
#pragma once

#include "order/order.h"

typedef struct {
    GPtrArray *cells;    /* of BuildStep */
    GPtrArray *variants; /* of BuildStep, one for each variant */
    /* The whole workspace's, since two packages can be tied through a third. */
    CellSet *evaluated;
    GPtrArray *all_cells;
    GPtrArray *all_variants;
} BuildPlan;

/* `all` and `asked` hold Cells. With `changed`, which holds Variants, the plan has only those and
 * what they rebuild. */
BuildPlan *build_plan_new(const GPtrArray *all, const GPtrArray *asked, const GPtrArray *changed,
                          const CellOptions *options, GError **error);
void build_plan_free(BuildPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuildPlan, build_plan_free)

/* Is it free of cycles, and of broken specs, whose place is unknown? */
gboolean build_plan_is_sound(const BuildPlan *plan);
