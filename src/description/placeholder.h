/* {{version}} and the like, in a description's addresses, paths, arguments and scripts. */
#pragma once

#include "description/package.h"

#define PYTHON_NAME_MACRO "%{python_prefix}"
#define PYTHON_PROGRAM_MACRO "%{__python}"

/* Each allows all before it too. */
typedef enum {
    PLACEHOLDERS_PLAIN,     /* those that the description alone decides; they become their text */
    PLACEHOLDERS_NAME,      /* also the name of the distro's Python */
    PLACEHOLDERS_INSTALLED, /* also those that still mean something once it is installed */
    PLACEHOLDERS_SPEC,      /* all; those that a spec has a macro for become that macro */
} Placeholders;

void placeholders_check(const Node *node, const Variant *variant, Placeholders allowed,
                        Findings *findings);
/* NULL for NULL. */
char *placeholders_fill(const char *text, const Variant *variant, Placeholders allowed);

/* Of char *: the macros that placeholders_fill() would write for `text`. */
GPtrArray *placeholders_list_macros(const char *text, const Variant *variant, Placeholders allowed);
/* Fills them in with what `expansions` has for those macros. */
char *placeholders_fill_expanded(const char *text, const Variant *variant, Placeholders allowed,
                                 GHashTable *expansions);
