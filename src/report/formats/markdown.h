/* Markdown, as GitHub and GitLab read it, to standard output. Whatever is passed in stays text. */
#pragma once

#include "report/formats/grid.h"

/* A heading, the totals and the table. */
void markdown_print_grid(const Grid *grid, const char *title);
/* Each distinct `details` of the failed entries, under the names of the entries that have it. */
void markdown_print_details(const Grid *grid);

void markdown_print_paragraph(const char *text);
void markdown_print_code(const char *text);
