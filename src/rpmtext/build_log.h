/* The lines of a failed build's log that say why. */
#pragma once

#include <glib.h>

/* Of char *, without their time stamps: the first errors of the phase that failed, which are the
 * causes, and the last lines before the build gave up. "..." stands where lines are left out. */
GPtrArray *build_log_excerpt(const char *log, gsize size);
