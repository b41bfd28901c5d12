/* Which builds of which module streams are on. Only this folder includes it. */
#pragma once

#include "resolve/pool/options.h"

/* Both give a set of ModuleBuild. */

/* Those that the config's "ExpandFlags: module:NAME-STREAM" names, and whose needs it names too.
 * With no config, dnf's. */
GHashTable *streams_for_obs(const ResolverOptions *options);
/* The default streams and what they need. Under `solver` rules the config's come before them. */
GHashTable *streams_for_solver(const ResolverOptions *options);
