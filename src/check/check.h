/* Will each cell build, and then install? */
#pragma once

#include "cells/cells.h"

typedef struct {
    GPtrArray *cells;  /* of Cell: one for each Cell asked for, in that order */
    GPtrArray *causes; /* of Cell: failing cells, not asked for, that stop some of those */
    GPtrArray *notes;  /* of char *: what limits the verdicts */
    const Environment *environment;
    CellSet *set; /* owns the cells */
} CheckReport;

/* `cells` is an array of Cell. All the workspace's packages count as about to be built. Packages
 * are installed in `install_environment`, or where they were built if that is NULL. The result
 * borrows the workspace and the environments. */
CheckReport *check_cells(const GPtrArray *cells, const CellOptions *options,
                         Environment *install_environment, GError **error);
void check_report_free(CheckReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckReport, check_report_free)

/* After cells have been given a worse status: stops those that need them. */
void check_report_follow_failures(CheckReport *report);

/* The cells asked for that have this status or a worse one, and an error that is not known. */
guint check_report_count_failed(const CheckReport *report, CellStatus least);

/* Marks as known each error whose id is also an error's in `earlier`, and returns how many of the
 * cells asked for have another. Statuses stay. */
guint check_report_discount(CheckReport *report, const CheckReport *earlier);

/* The cell, the phase, the rule and the dependency's name. It holds no version, line or path, so it
 * is equal in two workspaces that have the same finding. */
char *check_finding_id(const Cell *cell, const Finding *finding);

/* The steps of check_cells(), for one who looks at each group while its pool is open. */

/* A set with all siblings, evaluated. */
CellSet *check_prepare(const GPtrArray *cells, const CellOptions *options, GError **error);
/* Leaves the group's pool open, with the workspace's packages in it. */
gboolean check_group(const CellSet *set, CellGroup *group, const Environment *install_environment,
                     GError **error);
/* Takes the set, once all its groups are checked. */
CheckReport *check_conclude(CellSet *set);

/* A name to the published Binary that the cells will replace. Ask before the pool has them. */
GHashTable *published_find_replaced(const PackagePool *pool, const GPtrArray *cells);
