/* One dependency as a description writes it: `name`, `name >= version`, or a rich one. */
#pragma once

#include <glib.h>

typedef struct {
    char *name;  /* for a rich dependency, all of it */
    char *limit; /* " >= 2.40", however it was spaced; or "" */
} Dependency;

Dependency dependency_split(const char *text);
void dependency_clear(Dependency *dependency);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dependency, dependency_clear)
