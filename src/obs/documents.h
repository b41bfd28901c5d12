/* The files by which a package steers OBS: _link, _service and _constraints. */
#pragma once

#include "description/package.h"

/* A link to `package` that puts each "NAME BODY" of `defines` on top of its spec. */
char *obs_link_text(const char *project, const char *package, const GPtrArray *defines);

/* Renders `rendered` on the server unless that is NULL, and downloads the spec's sources if asked.
 * NULL when there is nothing to do. */
char *obs_service_text(const Variant *rendered, gboolean download);

/* The services of `template` but those that would fetch a spec, in place of the one that is pushed.
 * "" when none is left, and NULL when it is no such document. */
char *obs_service_text_from_template(const char *template, gboolean download);

/* From a description's `constraints`; NULL when that asks for nothing. */
char *obs_constraints_text(const Targets *targets, const Node *constraints, GError **error);
