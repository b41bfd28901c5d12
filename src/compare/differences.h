/* How two sets of traits differ. */
#pragma once

#include "compare/traits.h"
#include "workspace/cell.h"

typedef struct {
    char *aspect;
    /* The start of a long line that both have, of which `a` and `b` are the words that differ; or
     * NULL. */
    char *within;
    char *a, *b;      /* NULL where that side has nothing */
    GPtrArray *cells; /* those that have it */
} Difference;

/* Whatever their cells. */
gboolean difference_equal(gconstpointer first, gconstpointer second);

GPtrArray *differences_new(void);
/* Adds the cell to an equal Difference, if there is one. Its own families are named by
 * placeholders. */
void differences_add(GPtrArray *differences, const Cell *cell, const Difference *difference);
void differences_find(GPtrArray *differences, const Cell *cell, Traits *a, Traits *b);

/* With {{compiler}} and {{mpi}} where a package's name or a path has the cell's families. */
char *cell_generalize(const Cell *cell, const char *text);
/* "%build: only a has: make check", with the two sides' labels. It may have several lines. */
char *difference_describe(const Difference *difference, const char *a, const char *b);
