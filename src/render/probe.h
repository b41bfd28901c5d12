/* installed(): which packages a spec asks the build root about, and in which cells. */
#pragma once

#include "condition/condition.h"

/* A package whose version in the build root the spec asks for, through installed(). */
typedef struct {
    char *package;
    /* Defining it as the version, or as "none", keeps the spec from asking the host. Any define of
     * it must be given, since an evaluation must not depend on the host. */
    char *macro;
    Condition *needed; /* the cells that ask at all; see condition_holds() */
    GPtrArray *tests;  /* of Condition: each CONDITION_INSTALLED on this package */
} Probe;

/* Does %prep fail when the build root lacks the package? */
gboolean probe_needs_version(const Probe *probe);

/* Of Probe. */
GPtrArray *probes_new(void);
/* Notes what `condition` asks, where it stands under `context`. */
void probes_note(GPtrArray *probes, Condition *condition, Condition *context);
/* For templates/spec/probes.spec. */
json_t *probes_to_values(const GPtrArray *probes);
