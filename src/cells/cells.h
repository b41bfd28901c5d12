/* Evaluating cells: descriptions and hand-written specs alike. */
#pragma once

#include "environment/environment.h"
#include "evaluate/evaluation.h"
#include "render/render.h"

typedef struct {
    Workspace *workspace;
    /* Gives its project config's macros to the specs, and decides installed(). It is loaded for the
     * cells' targets as need be. NULL leaves installed() undecided; a check needs one. */
    Environment *environment;
    const GPtrArray *defines; /* "NAME BODY", from the command line; may be NULL */
    int jobs;
    gboolean no_cache;
    gboolean want_text; /* fill in Evaluation.text */
} DriverOptions;

/* What installed() came to for one package. */
typedef struct {
    const Probe *probe;
    gboolean decided; /* by a build root, or by a define of the probe's macro */
    char *version;    /* NULL when undecided, or when the build root lacks the package */
    char *repository; /* where that came from; NULL likewise, and for a define */
} ProbeAnswer;

/* Does one of its probe's `tests` hold? The answer must be decided. */
gboolean probe_answer_passes(const ProbeAnswer *answer, const Condition *test);

typedef struct {
    Cell cell; /* a copy; it points into the workspace */
    const Spec *spec;
    Evaluation *evaluation;
    GPtrArray *answers; /* of ProbeAnswer: the probes that this cell asks */
} EvaluatedCell;

typedef struct Survey Survey;

typedef struct {
    GPtrArray *cells; /* of EvaluatedCell: one for each Cell asked for, in that order */
    Survey *survey;   /* owns them */
} EvaluatedCells;

/* `cells` is an array of Cell. A description that cannot be rendered is an error; a spec that rpm
 * refuses is a broken Evaluation. The result borrows the workspace and the environment. */
EvaluatedCells *cells_evaluate(const GPtrArray *cells, const DriverOptions *options,
                               GError **error);
void evaluated_cells_free(EvaluatedCells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvaluatedCells, evaluated_cells_free)

/* The file that a message of the cell's evaluation is about. For a description that is the name of
 * its generated spec. */
char *evaluated_cell_message_file(const EvaluatedCell *cell, const RpmMessage *message);
/* "FILE:LINE: TEXT", with the file relative to the current folder if it lies below that. */
char *evaluated_cell_describe_message(const EvaluatedCell *cell, const RpmMessage *message);

/* "scorep/leap15.5/x86_64/gnu14/openmpi5", by its variant's name. The same in any workspace. */
char *cell_id(const Cell *cell);
