/* One spec through librpm. It leaves the library's state spoilt, so it is for a forked child. */
#pragma once

#include "evaluate/evaluation.h"
#include "evaluate/request.h"

/* Adds all but the status to `record`. librpm must be set up for the request's target, and the spec
 * staged in `folder`. */
EvaluationStatus parse_spec(const EvaluateRequest *request, const char *folder, gboolean want_text,
                            GString *record);
