/* Which lines of a spec a cell reaches. librpm does not tell, so the tests of distros,
 * architectures and families are worked out here, and any other is left undecided. */
#pragma once

#include "lint/spec_text.h"
#include "modulefile/modulefile.h"
#include "workspace/matrix.h"

typedef struct {
    const Targets *targets;
    const Cell *cell;
    const char *assumed; /* "NAME BODY": one macro more than the cell has; may be NULL */
} RpmConditionals;

/* Macros that name a distro, but that come from an OBS project or from distros long gone. */
extern const char *const obs_distro_macros[];

/* The value of the test on an %if or %elif line. */
Truth rpm_conditional_holds(const RpmConditionals *reach, const SpecLine *line);
/* FALSE only when the cell is sure to skip the line. */
gboolean rpm_reaches_line(const RpmConditionals *reach, const SpecLine *line);
