/* A release's package table: descriptions and hand-written specs alike. */
#pragma once

#include "cells/cells.h"

/* One variant at one version. A hand-written spec's version may differ from cell to cell. */
typedef struct {
    const Variant *variant;
    char *version; /* this and the next three are NULL for the cells that do not parse */
    char *summary;
    char *license;
    char *url;
    char *problem;    /* why they do not; else NULL */
    GPtrArray *cells; /* of Cell, borrowed; evaluated only if it is hand-written */
} PackageRow;

typedef struct {
    GPtrArray *rows; /* of PackageRow, by name */
    CellSet *evaluated;
} PackageTable;

/* It borrows `cells`. Those that a spec excludes are in no row. */
PackageTable *package_table_new(const GPtrArray *cells, const CellOptions *options, GError **error);
void package_table_free(PackageTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PackageTable, package_table_free)

/* The names that its cells have on that axis, each once. */
GPtrArray *package_row_values_on(const PackageRow *row, Axis axis);
