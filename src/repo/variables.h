/* Variables in repositories' addresses, as dnf and zypper write them. */
#pragma once

#include <glib.h>

/* Takes $name, ${name}, ${name:-default} and ${name:+other}. `variables` maps names to values,
 * which may hold variables too. One with no value is an error, since the address would be wrong. */
char *repo_variables_expand(const char *text, GHashTable *variables, GError **error);
