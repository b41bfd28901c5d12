/* installed(): which packages a spec asks the build root about, and in which cells. */
#pragma once

#include "render/render.h"

/* Of Probe. */
GPtrArray *probes_new(void);
/* Notes what `condition` asks, where it stands under `context`. */
void probes_note(GPtrArray *probes, Condition *condition, Condition *context);
/* For templates/spec/probes.spec. */
json_t *probes_to_values(const GPtrArray *probes);
