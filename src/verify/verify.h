/* Will the modules in built RPMs work? Nothing is installed, and nothing in them is run. */
#pragma once

#include "verify/verification.h"

/* Judges the RPMs at `paths` together: one may hold what another names. Source RPMs are passed
 * over. Fails when one cannot be read. `options` may be NULL. */
Verification *verify_rpms(const GPtrArray *paths, const VerifyOptions *options, GError **error);
void verification_free(Verification *verification);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verification, verification_free)
