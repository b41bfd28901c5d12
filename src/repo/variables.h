/* Variables in repositories' addresses, as dnf and zypper write them. */
#pragma once

#include <glib.h>

/* Each table maps names to values, which may hold variables too. The first with a name counts. */
typedef struct {
    GHashTable *chosen;   /* in the settings */
    GHashTable *on_node;  /* in the files beside a .repo file; may be NULL */
    GHashTable *standard; /* a NULL value is one that nodes have, and that we cannot know */
} RepoVariables;

/* Takes $name, ${name}, ${name:-default} and ${name:+other}. A variable with no value is an error.
 * When `unset` is given it stays as written instead, as in dnf, and its name is added there. */
char *repo_variables_expand(const char *text, const RepoVariables *variables, GPtrArray *unset,
                            GError **error);
