/* How `resolve` shows a Resolution. */
#pragma once

#include "resolve/resolver.h"

/* The root as a table, with the reason for each package. */
void resolve_print_root(const Resolution *resolution);
/* From the request down to `entry`. */
void resolve_print_why(const Resolution *resolution, const RootEntry *entry);
/* `heading` ends the first line of an error: "unresolvable on leap15.5 x86_64". */
void resolve_print_problems(const Resolution *resolution, const char *heading);

/* {"label", "status", "packages", "problems"}. `failure` is the status unless all is well. */
json_t *resolve_to_json(const char *label, const Resolution *resolution, const char *failure);
json_t *resolve_why_to_json(const Resolution *resolution, const RootEntry *entry);
