/* Results by package and target, to be shown as a grid, as JUnit, as markdown or on a page. */
#pragma once

#include "workspace/cell.h"

/* From the least to the most worth showing. */
typedef enum {
    OUTCOME_SKIPPED,
    OUTCOME_PASSED,
    OUTCOME_PENDING,
    OUTCOME_FAILED,
} Outcome;

typedef struct {
    const char *package; /* its row */
    const char *distro;  /* with `arch`, its column */
    const char *arch;
    const char *name;   /* among those of its row and column: scorep-gnu14-openmpi5 */
    const char *status; /* a word: ok, unresolvable, building */
    Outcome outcome;
    const char *details; /* why, in any number of lines; may be NULL */
    const Cell *cell;
} GridEntry;

typedef struct {
    GArray *entries; /* of GridEntry */
    GStringChunk *strings;
} Grid;

Grid *grid_new(void);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

/* Copies the strings. Rows and columns come in the order first seen. */
void grid_add(Grid *grid, const Cell *cell, const char *name, const char *status, Outcome outcome,
              const char *details);

/* To standard output, followed by a line of totals. A square shows the worst status among its
 * entries: "ok" when all have it, "2/10 unresolvable" when some do. */
void grid_print(const Grid *grid);
/* "40 cells: 38 ok, 2 unresolvable" */
char *grid_totals(const Grid *grid);

/* The entries of one package and target. */
typedef struct {
    Outcome outcome;    /* the worst */
    const char *status; /* of those with that outcome; "failed" when they fail in several ways */
    guint count;        /* how many those are; 0 for an empty square */
    guint total;        /* less the skipped ones */
} GridSquare;

/* It borrows from its Grid. */
typedef struct {
    GPtrArray *rows;    /* of char * */
    GPtrArray *columns; /* of GridEntry: the first for each target */
    GridSquare *squares;
} GridTable;

GridTable grid_tabulate(const Grid *grid);
void grid_table_clear(GridTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GridTable, grid_table_clear)

GridSquare *grid_table_square(const GridTable *table, guint row, guint column);
char *grid_square_text(const GridSquare *square);
