/* A cell: one variant for one target, and all that has been found out about it. */
#pragma once

#include "description/package.h"

/* From the best to the worst. */
typedef enum {
    CELL_OK,
    CELL_EXCLUDED,
    CELL_UNKNOWN, /* it cannot be judged, and nothing is known to be wrong */
    CELL_UNINSTALLABLE,
    CELL_WILL_FAIL,
    CELL_DEPENDENCY_FAILED,
    CELL_UNRESOLVABLE,
    CELL_BROKEN,
} CellStatus;

/* The matrix gives the first two members. Each later stage fills in its own, in a copy. */
typedef struct Cell {
    const Variant *variant;
    Target target;

    /* cells/ */
    const struct Spec *spec;
    struct Evaluation *evaluation;
    GPtrArray *answers; /* of ProbeAnswer: what installed() came to */
    struct CellGroup *group;
    gboolean is_asked;     /* else it is a sibling of those that are */
    gboolean is_skipped;   /* it will not be built, and may have no evaluation */
    gboolean is_unsettled; /* its answers keep changing one another */

    /* check/ */
    CellStatus status;
    GPtrArray *findings;  /* an error is among them unless it is ok or excluded */
    GPtrArray *needs;     /* of Cell: those whose packages are in its build root */
    GPtrArray *runs_with; /* of Cell: those whose packages are installed with its own */
    gboolean is_judged;

    /* lint/ */
    struct Script *script;
} Cell;

typedef enum {
    AXIS_VARIANT,
    AXIS_DISTRO,
    AXIS_ARCH,
    AXIS_COMPILER,
    AXIS_MPI,
    AXIS_COUNT,
} Axis;

const char *cell_status_name(CellStatus status);
/* "scorep/leap15.5/x86_64/gnu14/openmpi5", by its variant's name. The same in any workspace. */
char *cell_id(const Cell *cell);
/* The name that it has there, or NULL if its level has no such family. */
const char *cell_value_on(const Cell *cell, Axis axis);
/* Its package on OBS, as OpenHPC names them: papi, opari2-gnu14, scorep-gnu14-openmpi5. */
char *cell_obs_name(const Cell *cell);
/* The "NAME BODY" macros that make its variant's spec build this cell, less the distro's. */
GPtrArray *cell_defines(const Cell *cell);
/* The options that choose it alone: "scorep --distro alma9 --arch x86_64 --compiler gnu14". */
char *cell_arguments(const Cell *cell);
