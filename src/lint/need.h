/* A cell's dependencies, one by one, for the rules that judge them. */
#pragma once

#include "lint/subject.h"

typedef struct {
    LintSubject *subject;
    const Cell *cell;
    gboolean to_build;
    const char *text; /* "otf2-gnu14-ohpc >= 3" */
    const char *name;
} Need;

/* Its BuildRequires, and the Requires of all its packages. Rich dependencies are left out. */
void needs_visit(LintSubject *subject, const Cell *cell, void (*visit)(const Need *need));
/* Does the cell itself provide it? */
gboolean need_is_own(const Need *need);
/* "Requires NAME, WHAT", at the line that has it. */
void need_report(const Need *need, Severity severity, const char *what);
