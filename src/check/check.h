/* Will each cell build, and then install? */
#pragma once

#include "cells/cells.h"

typedef enum {
    CELL_OK,
    CELL_EXCLUDED,
    CELL_UNINSTALLABLE,
    CELL_DEPENDENCY_FAILED,
    CELL_UNRESOLVABLE,
    CELL_BROKEN,
} CellStatus;

typedef struct CheckedCell CheckedCell;

typedef struct {
    /* The cell, the kind and the dependency's name. It holds no version, line or path, so it is
     * equal in two workspaces that have the same problem. */
    char *id;
    gboolean is_warning; /* it does not change the status */
    gboolean is_known;   /* an error that check_report_discount() made a warning */
    gboolean at_install; /* else it concerns the build */
    const char *kind;    /* nothing-provides */
    char *dependency;    /* may be NULL */
    GPtrArray *chain;    /* of char *: the packages between the spec and `dependency` */
    char *message;       /* one or more lines */
    char *fix;           /* may be NULL */
    char *file;          /* for a broken spec; else NULL */
    int line;
    json_t *details;          /* what else the resolver knows; may be NULL */
    const CheckedCell *cause; /* the cell whose own failure this follows from; else NULL */
} CheckProblem;

struct CheckedCell {
    const EvaluatedCell *evaluated;
    CellStatus status;
    GPtrArray *problems; /* of CheckProblem; an error among them unless ok or excluded */
};

typedef struct {
    GPtrArray *cells;  /* of CheckedCell: one for each Cell asked for, in that order */
    GPtrArray *causes; /* of CheckedCell: failing cells, not asked for, that stop some of those */
    GPtrArray *notes;  /* of char *: what limits the verdicts */
    const Environment *environment;
    Survey *survey; /* owns the cells */
} CheckReport;

/* `cells` is an array of Cell. All the workspace's packages count as about to be built. Packages
 * are installed in `install_environment`, or where they were built if that is NULL. The result
 * borrows the workspace and the environments. */
CheckReport *check_cells(const GPtrArray *cells, const DriverOptions *options,
                         Environment *install_environment, GError **error);
void check_report_free(CheckReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckReport, check_report_free)

const char *cell_status_name(CellStatus status);
/* The cells asked for that are neither ok nor excluded. */
guint check_report_count_failed(const CheckReport *report);

/* Makes a warning of each error whose id is also an error's in `earlier`, marks it as known,
 * and returns how many of the cells asked for still have an error. Statuses stay. */
guint check_report_discount(CheckReport *report, const CheckReport *earlier);
