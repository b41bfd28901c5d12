/* The mistakes in one line of a spec that have one right answer. */
#pragma once

#include <glib.h>

/* `line` as it should be, after a finding of `rule` in it; NULL if there is no such answer. */
char *fix_line(const char *rule, const char *line);

/* The same for any rule, or else a copy. */
char *fix_line_anyhow(const char *line);
