/* What differs between two environments, as far as the workspace is concerned. */
#pragma once

#include "check/check.h"

/* From the most to the least pressing. */
typedef enum {
    DRIFT_FLIP,      /* an installed() condition comes out differently */
    DRIFT_LOST,      /* a dependency of a cell has a provider in the first environment only */
    DRIFT_PUBLISHED, /* the same for a dependency of a published package */
    DRIFT_VERSION,   /* a direct build dependency is another version, or another package */
} DriftKind;

typedef struct {
    char *package; /* all three are NULL when nothing provides it */
    char *version;
    char *repository;
    gboolean holds; /* for DRIFT_FLIP */
} DriftSide;

typedef struct {
    DriftKind kind;
    const Distro *distro;
    const char *arch;
    const Cell *cell; /* in the second report; NULL for DRIFT_PUBLISHED */
    char *needed_by;  /* for DRIFT_PUBLISHED */
    char *subject;    /* the dependency, or the condition */
    DriftSide sides[2];
} DriftChange;

typedef struct {
    CheckReport *reports[2]; /* their cells correspond */
    GPtrArray *changes;      /* of DriftChange */
} Drift;

/* `options` has the first environment. With `all_published`, every published package is looked at,
 * and not only those of the names that the cells build. */
Drift *drift_compare(const GPtrArray *cells, const CellOptions *options, Environment *second,
                     gboolean all_published, GError **error);
void drift_free(Drift *drift);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drift, drift_free)

typedef enum {
    FATE_FINE,
    FATE_BROKEN,
    FATE_MENDED,
    FATE_FAILING,  /* in both */
    FATE_UNJUDGED, /* it needs something that one of the two snapshots does not know */
} DriftFate;

/* Of Cell: those with that fate, each from a report in which it fails, if there is one. */
GPtrArray *drift_list_cells(const Drift *drift, DriftFate fate);
guint drift_count_cells(const Drift *drift, DriftFate fate);

/* Has more changed than versions? */
gboolean drift_matters(const Drift *drift);
