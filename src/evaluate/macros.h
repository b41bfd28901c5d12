/* Which of rpm's own macros a spec sets, such as __requires_exclude. For a forked child. */
#pragma once

#include "evaluate/request.h"

/* Before the spec is parsed. Returns the names of those that it may set. From here on
 * %_smp_mflags is {{jobs}}, which tells it from any number. */
GPtrArray *macros_watch(const SpecInput *spec);
/* Afterwards, adds "NAME BODY" for each that it has defined, and NAME for each that it has
 * undefined. It also adds buildroot, dist, install_path and python_prefix. */
void macros_record_changes(GString *record, const GPtrArray *watched);
