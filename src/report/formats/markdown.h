/* Markdown, as GitHub and GitLab read it, to standard output. Whatever is passed in stays text. */
#pragma once

#include "report/formats/grid.h"

/* A heading, the totals and the table. */
void markdown_print_grid(const Grid *grid, const char *title);
/* Each distinct `details` of the failed entries, under the names of the entries that have it. */
void markdown_print_details(const Grid *grid);

/* Each row is a list of texts that ends with NULL. The first has the headings. */
void markdown_print_table(const GPtrArray *rows);
void markdown_print_paragraph(const char *text);
void markdown_print_code(const char *text);
