/* What push remembers on the server, in a file of the project: which packages and build flags are
 * its own. It cannot be in the packages, since changing a flag must not make a new revision. */
#pragma once

#include "obs/sources.h"

/* An object with a member for each of our packages: {"package", "variant", "layout", "disabled"}.
 */
json_t *ledger_load(const ObsProject *project, GError **error);

/* A text of the entry for `name`; NULL when there is none. */
const char *ledger_get(const json_t *ledger, const char *name, const char *key);
GPtrArray *ledger_get_flags(const json_t *ledger, const char *name);

/* Puts the members of `entries` into `ledger` and into the server's copy; null removes one. Nothing
 * is sent when they are there already. */
gboolean ledger_update(const ObsProject *project, json_t *ledger, json_t *entries, GError **error);
