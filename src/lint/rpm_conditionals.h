/* Which lines of a spec a cell reaches. librpm does not tell, so the tests of distros,
 * architectures and families are worked out here, and any other is left undecided. */
#pragma once

#include "workspace/matrix.h"
#include "lint/spec_text.h"
#include "modulefile/modulefile.h"

typedef struct {
    const Targets *targets;
    const Cell *cell;
    const char *assumed; /* "NAME BODY": one macro more than the cell has; may be NULL */
} Reach;

/* Macros that name a distro, but that come from an OBS project or from distros long gone. */
extern const char *const obs_distro_macros[];

/* The body of one of a distro's macros, or NULL. */
const char *distro_get_macro(const Distro *distro, const char *name);

/* The value of the test on an %if or %elif line. */
Truth reach_test(const Reach *reach, const SpecLine *line);
/* FALSE only when the cell is sure to skip the line. */
gboolean reach_line(const Reach *reach, const SpecLine *line);
