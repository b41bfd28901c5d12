/* What a Resolver is made of. Only this folder includes it. */
#pragma once

#include "resolve/build_request.h"
#include "resolve/diagnosis.h"
#include "resolve/obs/expander.h"
#include "resolve/sat/extract.h"
#include "resolve/sat/solutions.h"

typedef struct Resolver {
    Packages *packages;
    const ProjectConfig *config;
    gboolean uses_solver;
    Expander *expander;
    Extract *extract;
    Solutions *solutions;   /* may be NULL */
    GHashTable *near_names; /* those searched for so far */
    GHashTable *located;    /* the Repos whose locations are loaded */
    GHashTable *rpms;       /* a Binary to its PublishedRpm, once asked for */
} Resolver;

static inline View resolver_build_view(const Resolver *resolver)
{
    return resolver->uses_solver ? VIEW_SOLVER : VIEW_OBS;
}

/* obs/build_root.c: all that OBS tests before it starts a build. */
Outcome *resolver_test_as_obs(Resolver *resolver, const BuildRequest *request, Wants *wants,
                              GError **error);
/* Only the last of those expansions. */
Outcome *resolver_expand_as_obs(Resolver *resolver, const BuildRequest *request, Wants *wants);

/* caveats.c: adds what limits the verdict. Beyond a snapshot, that replaces every other Problem. */
void outcome_add_caveats(Outcome *outcome, Packages *packages, const Wants *wants);

/* diagnose.c */
Diagnosis *diagnosis_new(Resolver *resolver, const Outcome *outcome, const Problem *problem);
/* Adds the hidden package, the near name and the fix. */
void diagnosis_add_advice(Diagnosis *diagnosis, Resolver *resolver, View view,
                          const Problem *problem);
