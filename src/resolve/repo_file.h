/* The .repo files of dnf and zypper, and the variables in them. */
#pragma once

#include "resolve/repo_source.h"

/* `variables` maps names to values. Takes $name, ${name}, ${name:-default} and ${name:+other}. A
 * variable with no value is an error, since the address would be another repository's or none. */
char *repo_variables_expand(const char *text, GHashTable *variables, GError **error);

/* Is it a .repo file, or a folder of those that is no repository itself? */
gboolean repo_file_is_at(const char *address);

/* The enabled Repositories there, by priority and then as listed; none is an error. */
GPtrArray *repo_file_load(const char *address, GHashTable *variables,
                          const RepositoryOptions *options, GError **error);
