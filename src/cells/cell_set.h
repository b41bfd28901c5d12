/* The cells that a command works on, with their siblings, by distro and architecture. */
#pragma once

#include "cells/answers.h"
#include "cells/package_pool.h"
#include "evaluate/as_scheduler.h"
#include "evaluate/evaluate.h"

typedef struct {
    Workspace *workspace;
    /* Gives its project config's macros to the specs, and decides installed(). It is loaded for the
     * cells' targets as need be. NULL leaves installed() undecided; a check needs one. */
    Environment *environment;
    const GPtrArray *defines; /* "NAME BODY", from the command line; may be NULL */
    int jobs;
    gboolean no_cache;
    gboolean want_text; /* fill in Evaluation.text */
    gboolean want_macros;
} CellOptions;

/* The cells of one distro and architecture. */
typedef struct CellGroup {
    const Distro *distro;
    const char *arch;
    GPtrArray *macros;        /* the distro's, then the project config's */
    PackagePool *pool;        /* NULL without an environment */
    GPtrArray *cells;         /* of Cell, borrowed */
    GHashTable *views;        /* a Spec to the macros that it can see */
    GHashTable *config_views; /* the same, of the project config's alone */
} CellGroup;

typedef struct {
    Spec *spec;
    GPtrArray *local_files; /* of a description; else NULL */
    SpecInput input;
    GHashTable *sees; /* a macro's name to whether the text may use it, once that was asked */
    SpecInput
        older_input; /* for an rpm that takes bare words; its text is owned, and may be NULL */
} RenderedSpec;

typedef struct {
    CellOptions options;
    GPtrArray *groups;
    GPtrArray *cells;
    GPtrArray *asked;  /* of Cell: one for each Cell given */
    GHashTable *by_id; /* cell_id() to Cell */
    GHashTable *specs; /* a Variant to its RenderedSpec */
    GPtrArray *views;  /* owns those of the groups */
    SchedulerReadings *readings;
} CellSet;

/* Loads the environment, if there is one, and renders the specs. It evaluates nothing yet. */
CellSet *cell_set_new(const GPtrArray *cells, const CellOptions *options, GError **error);
void cell_set_free(CellSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CellSet, cell_set_free)

/* Its cell of the same variant and target, or NULL. */
Cell *cell_set_find(const CellSet *set, const Cell *like);

/* Adds the rest of the workspace to a group, for the matrix's families and those asked for. Any
 * spec may provide anything, so none can be left out. */
gboolean cell_set_add_siblings(CellSet *set, CellGroup *group, GError **error);
/* Is it evaluated without fault, and to be built? */
gboolean cell_is_built(const Cell *cell);
/* Its source package's name, or the best guess at that. */
char *cell_source_name(const Cell *cell);
