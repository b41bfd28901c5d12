/* What the steps of a check share. */
#pragma once

#include "cells/cell_set.h"

#define RULE_DEPENDENCY_UNKNOWN "dependency-unknown"

/* The check of one group. */
typedef struct {
    const CellSet *set;
    CellGroup *group;
    GHashTable *unbuilt_packages; /* a package's name to its UnbuiltPackage */
    GHashTable *described_makers; /* a package's name to the described cells that build it */
} GroupCheck;

/* A package of the workspace that this group will not get: its cell is skipped, excluded or broken.
 */
typedef struct {
    Cell *cell;
    const char *version; /* NULL when no cell of its variant tells */
} UnbuiltPackage;

/* findings.c */

/* Adds an error to the cell, and lends it to be filled in. The status is the worst one given; with
 * CELL_OK it is a warning. `dependency` may be NULL. */
Finding *cell_report(Cell *cell, CellStatus status, gboolean at_install, const char *rule,
                     const char *dependency, const char *format, ...) G_GNUC_PRINTF(6, 7);
/* Reports the siblings in its build root, or in its installation, that cannot be built or judged.
 * TRUE when that has changed its status. */
gboolean cell_follow_siblings(Cell *cell, gboolean at_install);
gboolean cell_cannot_be_built(const Cell *cell);

/* Takes the findings of a build root or of an installation in `pool`, and looks at what it would
 * use. */
void check_take_resolution(const GroupCheck *check, const PackagePool *pool, Cell *cell,
                           Resolution *resolution, gboolean at_install);
/* Adds the siblings through which its errors came. Each may turn out to be their cause. */
void cell_list_suspects(const Cell *cell, GPtrArray *suspects);
/* Once those are judged: gives causes to the errors that are theirs. */
void cell_settle_causes(Cell *cell);

/* doubts.c */

/* Reports the macros that leave a cell's verdict open. TRUE when rpm has stopped at one. */
gboolean doubts_report(Cell *cell);
/* Is the dependency what is left of a macro that doubts_report() has told of? */
gboolean doubts_cover(const Cell *cell, const char *dependency);

/* recipe.c */

/* Reports what keeps a spec that parses from giving packages: a missing file, section or family. */
void recipe_report(Cell *cell);

/* unbuilt.c */

GHashTable *unbuilt_find(const CellSet *set, const CellGroup *group);
/* Reports that the cell needs `dependency` of an unbuilt package, or that `published` would stand
 * in. */
Finding *unbuilt_report(const UnbuiltPackage *unbuilt, Cell *cell, gboolean at_install,
                        const char *dependency, const Binary *published);

/* build.c */

GHashTable *check_find_described_makers(const CellGroup *group);
/* Judges whether these cells, and all that they need, can be built. */
gboolean check_judge_builds(const GroupCheck *check, const GPtrArray *cells, GError **error);

void cells_spread_failures(const GPtrArray *members);

/* install.c */

/* `pool` is open and has the group's packages. */
gboolean check_judge_installs(const GroupCheck *check, const GPtrArray *cells, PackagePool *pool,
                              GError **error);

/* published.c */

void published_report(const PackagePool *pool, GHashTable *replaced, Cell *cell);

/* scheduler.c */

/* Reports the cells whose spec OBS's scheduler would read otherwise than rpm, so that their build
 * would fail. */
gboolean scheduler_report(const GroupCheck *check, const GPtrArray *cells, GError **error);
