/* What a package's new version means for the rest of the workspace. */
#pragma once

#include "cells/cells.h"

typedef struct {
    char *package;    /* the variant that has the constraint */
    char *dependency; /* as its first such cell has it: "otf2-gnu14-openmpi5-ohpc >= 3.0" */
    char *provided;   /* the version that it would get */
    gboolean is_conflict;
    guint cells;
} BrokenConstraint;

typedef struct {
    GPtrArray *broken;    /* of BrokenConstraint */
    GPtrArray *rebuild;   /* the other variants' names, in build order */
    GPtrArray *unchecked; /* the names of those whose specs do not parse */
} Dependents;

/* `package` stands in for the workspace's package of its name, and `changed` are its Variants that
 * have a new version. Looks at the workspace's whole matrix. */
Dependents *dependents_find(const Package *package, const GPtrArray *changed,
                            const CellOptions *options, GError **error);
void dependents_free(Dependents *dependents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dependents, dependents_free)
