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

typedef struct ObsConditionals ObsConditionals;

/* It borrows `macros`. */
ObsConditionals *obs_conditionals_new(ObsMacros *macros);
void obs_conditionals_free(ObsConditionals *branches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObsConditionals, obs_conditionals_free)

/* Takes each line in turn, without its indentation. */
Branching obs_conditionals_read(ObsConditionals *branches, const char *line, int number);
/* What was wrong with the last line that was neither BRANCHING_NONE nor BRANCHING_FINE. */
const char *obs_conditionals_get_complaint(const ObsConditionals *branches);
/* Do the lines at this point count? */
gboolean obs_conditionals_are_active(const ObsConditionals *branches);
/* The line of the innermost %if that is open, or 0. */
int obs_conditionals_get_open_line(const ObsConditionals *branches);
