/* The cells that a command works on, with their siblings, by distro and architecture. The files of
 * this folder share it; commands use cells.h, check.h, order.h and drift.h. */
#pragma once

#include "check/check.h"
#include "cells/package_pool.h"
#include "evaluate/evaluate.h"

typedef struct {
    const Distro *distro;
    const char *arch;
    GPtrArray *macros;        /* the distro's, then the project config's */
    Depot *depot;             /* NULL without an environment */
    GPtrArray *units;         /* of Unit, borrowed */
    GHashTable *views;        /* a Spec to the macros that it can see */
    GHashTable *config_views; /* the same, of the project config's alone */
} Site;

typedef struct {
    Spec *spec;
    GPtrArray *local_files; /* of a description; else NULL */
    SpecInput input;
    SpecInput
        older_input; /* for an rpm that takes bare words; its text is owned, and may be NULL */
} RenderedSpec;

/* One cell, and all that is known of it. */
typedef struct {
    EvaluatedCell evaluated; /* first, so that it leads to its Unit */
    CheckedCell checked;
    Site *site;
    gboolean is_asked;
    gboolean is_skipped;   /* it will not be built, and may have no evaluation */
    gboolean is_unsettled; /* its installed() answers keep changing one another */

    gboolean is_resolved;
    gboolean is_judged;
    GPtrArray *needs;  /* of Unit: those whose packages are in its build root */
    GPtrArray *blames; /* for the problems that may be a sibling's; see checking.h */
} Unit;

struct Survey {
    DriverOptions options;
    GPtrArray *sites;
    GPtrArray *units;
    GPtrArray *asked;     /* of Unit: one for each Cell given */
    GHashTable *by_id;    /* cell_id() to Unit */
    GHashTable *specs;    /* a Variant to its RenderedSpec */
    GPtrArray *views;     /* owns those of the sites */
    GHashTable *readings; /* those of OBS's scheduler, which cells share */
};

/* Loads the environment, if there is one, and renders the specs. It evaluates nothing yet. */
Survey *survey_new(const GPtrArray *cells, const DriverOptions *options, GError **error);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

/* Adds the rest of the workspace at a site, for the matrix's families and those asked for. Any spec
 * may provide anything, so none can be left out. */
gboolean survey_add_siblings(Survey *survey, Site *site, GError **error);
/* Evaluates the units that have not been, with installed() undecided. */
gboolean survey_evaluate_new(Survey *survey, GError **error);

/* An Evaluation for each of `units`, with its answers as they stand. `macros` replaces their site's
 * unless it is NULL. */
GPtrArray *survey_evaluate(const Survey *survey, const GPtrArray *units, const GPtrArray *macros,
                           GError **error);

/* Is it evaluated without fault, and to be built? */
gboolean unit_is_built(const Unit *unit);
/* Its source package's name, or the best guess at that. */
char *unit_name(const Unit *unit);

/* The body of the last definition of `name` in a list of "NAME BODY", or NULL. */
const char *macros_find(const GPtrArray *macros, const char *name);
gboolean macro_has_name(const char *definition, const char *name);
