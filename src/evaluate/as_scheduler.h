/* Specs as OBS's scheduler reads them, kept between runs as evaluations are. */
#pragma once

#include "evaluate/request.h"
#include "obstext/spec.h"

typedef struct SchedulerReadings SchedulerReadings;

SchedulerReadings *scheduler_readings_new(gboolean no_cache);
/* Writes the new ones to the cache. The SpecInputs must still be there. */
void scheduler_readings_free(SchedulerReadings *readings);

/* The request's `platform_macros` must last as long as `readings`, and stay as they are. `below`
 * are macros that those replace, and may be NULL. */
ObsSpec *scheduler_read(SchedulerReadings *readings, const EvaluateRequest *request,
                        const GPtrArray *below);
