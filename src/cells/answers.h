/* What a cell's installed() tests have come to. */
#pragma once

#include "render/render.h"
#include "workspace/cell.h"

/* What installed() came to for one package. */
typedef struct {
    const Probe *probe;
    gboolean decided;    /* by a build root, or by a define of the probe's macro */
    gboolean is_defined; /* the latter */
    char *version;       /* NULL when undecided, or when the build root lacks the package */
    char *repository;    /* where that came from; NULL likewise, and for a define */
} ProbeAnswer;

/* Does one of its probe's `tests` hold? The answer must be decided. */
gboolean probe_answer_passes(const ProbeAnswer *answer, const Condition *test);

/* Of ProbeAnswer, undecided unless the user or the project config defines the probe's macro. */
GPtrArray *answers_new(const Cell *cell, const GPtrArray *platform_macros,
                       const GPtrArray *defines);
/* Defines the macro of every probe in the cell's spec, so that none asks the host. */
void answers_add_defines(const Cell *cell, GPtrArray *defines);

gboolean answers_are_open(const Cell *cell);
/* Does the cell compare the version of a package that its build root lacks? */
gboolean answer_lacks_package(const ProbeAnswer *answer);
