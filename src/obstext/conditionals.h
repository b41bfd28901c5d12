/* %if, %elif, %else and %endif, as OBS follows them in a project config or a spec. */
#pragma once

#include "obstext/macros.h"

typedef enum {
    BRANCHING_NONE, /* the line is no conditional */
    BRANCHING_FINE,
    BRANCHING_UNDECIDED, /* its condition cannot be evaluated, and counts as false */
    BRANCHING_UNBALANCED,
    BRANCHING_TOO_DEEP,
} Branching;

typedef struct Branches Branches;

/* It borrows `macros`. */
Branches *branches_new(ConfigMacros *macros);
void branches_free(Branches *branches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Branches, branches_free)

/* Takes each line in turn, without its indentation. */
Branching branches_read(Branches *branches, const char *line, int number);
/* What was wrong with the last line that was neither BRANCHING_NONE nor BRANCHING_FINE. */
const char *branches_get_complaint(const Branches *branches);
/* Do the lines at this point count? */
gboolean branches_are_active(const Branches *branches);
/* The line of the innermost %if that is open, or 0. */
int branches_get_open_line(const Branches *branches);
