/* The condition that tells some cells from the others. */
#pragma once

#include "workspace/cell.h"

/* A subset of a list of cells is a string with one of these for each. */
#define CELL_IN '1'
#define CELL_OUT '0'
#define CELL_EITHER '-'

typedef struct {
    const GPtrArray *cells;
    GPtrArray *switches;    /* their names; may be NULL */
    GPtrArray *switched_on; /* for each, the subset in which it is on */
    /* The %if lines of the spec that the cells are from, or NULL. Where the cells allow several
     * conditions, the one that names the same families is taken. */
    char *tests;
} CellSpace;

/* In the language of descriptions. "true" or "false" when nothing is to be told apart. */
char *cells_explain(const CellSpace *space, const char *subset);
/* The same for some of an array of Cell. */
char *cells_explain_among(const GPtrArray *cells, const GPtrArray *all);
