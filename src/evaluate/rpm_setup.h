/* librpm, set up as a target's would be and with nothing of the host's or the user's. */
#pragma once

#include "util/cache.h"

/* Where results say that the spec and its files are. */
#define SHOWN_SOURCE_DIR "/usr/src/packages/SOURCES"

/* The "NAME BODY" macros that every target has, from packages other than rpm. NULL ends them. */
extern const char *const every_distro_macros[];

/* Adds what the results owe to this program and to the installed rpm. */
void rpm_setup_digest(CacheKey *key);
void rpm_setup_digest_arch(CacheKey *key, const char *arch);

/* Makes a home, an empty rpm database and an empty current folder in `scratch`. */
gboolean rpm_setup_make_home(const char *scratch, GError **error);

/* The rest change the process for good, so they are for a forked one. */
gboolean rpm_setup_enter_home(const char *scratch);
/* Starts afresh, for another target. `macros` may be NULL. */
gboolean rpm_setup_target(const char *arch, const GPtrArray *macros);
void rpm_setup_define(const GPtrArray *macros);
void rpm_setup_define_path(const char *name, const char *path);
