/* A Grid, its causes and lint's findings as one HTML file, through templates/page/. */
#pragma once

#include "report/formats/grid.h"
#include "workspace/workspace.h"

typedef struct Page Page;

/* In the order of the page. */
typedef enum {
    PAGE_ERROR,
    PAGE_PENDING,
    PAGE_KNOWN,
    PAGE_WARNING,
    PAGE_SEVERITY_COUNT,
} PageSeverity;

/* It takes `values`, which main.html gets beside those that every page has. */
Page *page_new(const Grid *grid, json_t *values);

/* `cells` has the Cells that it takes down, of which some may be outside the grid. */
void page_add_cause(Page *page, PageSeverity severity, const char *heading, const char *explanation,
                    const GPtrArray *consequences, const GPtrArray *cells);
/* Takes {"package", "place", "message", "where", "rule"}. */
void page_add_finding(Page *page, PageSeverity severity, json_t *finding);
void page_link_log(Page *page, const Cell *cell, const char *url);

/* To standard output, and frees the page. `fails` tells whether the command ends with status 1. */
gboolean page_print(Page *taken, const Workspace *workspace, gboolean fails, GError **error);
