/* Which of rpm's own macros a spec changes, such as __requires_exclude. For a forked child. */
#pragma once

#include "evaluate/request.h"

/* Before the spec is parsed: "NAME BODY" of each that it may change, or NAME if it is undefined. */
GPtrArray *macros_note_before(const SpecInput *spec);
/* Afterwards, adds those that have changed, and those that say where it builds and installs:
 * buildroot, dist, install_path and python_prefix. */
void macros_record_changes(GString *record, const GPtrArray *before);
