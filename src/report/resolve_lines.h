/* The output of `resolve --roots`: for each root its label, its status, and the sorted names or the
 * errors, between tabs. */
#pragma once

#include "resolve/resolver.h"

typedef struct RootLines RootLines;

RootLines *root_lines_new(void);
void root_lines_free(RootLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RootLines, root_lines_free)

/* `failure` is the status unless all is well. The Resolver must last until the lines are printed.
 */
void root_lines_add(RootLines *lines, const char *label, const Resolution *resolution,
                    const char *failure);
void root_lines_print(RootLines *lines);
