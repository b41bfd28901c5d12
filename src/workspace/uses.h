/* What one description knows of the other packages that it uses. */
#pragma once

#include "workspace/workspace.h"

/* One item of `uses`. */
typedef struct {
    /* From the workspace, its `stack` setting or the installed catalogue. It always has a tree. */
    const Variant *variant;
    char *key; /* under which a `stack` setting stands in for it */
    const char *subpackage;
    char *limit;        /* " >= 3.0", or "" */
    gboolean is_pinned; /* its module may not be the default one, so it is used by version */
    gboolean for_build;
    gboolean for_run;
    gboolean loads_module; /* in the build */
    gboolean for_module;   /* depends-on */
} Use;

/* NULL after a mistake. `findings` may be NULL for a description that has been checked. */
Use *use_resolve(const Workspace *workspace, const Variant *user, const Node *item,
                 Findings *findings);
void use_free(Use *use);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Use, use_free)

typedef enum {
    NAME_RPM,
    NAME_MODULE,
    NAME_PREFIX,
    NAME_VARIABLES,
} NameKind;

/* One of a variant's names, and where it is that. */
typedef struct {
    char *text; /* without the suffix; it may hold the macro for Python's name */
    Condition *condition;
} Name;

/* Of Name. Their conditions exclude each other, and one always holds. */
GPtrArray *stack_names(const Variant *variant, NameKind kind);
/* With the suffix. */
char *stack_module_version(const Variant *variant);
gboolean stack_has_module(const Variant *variant);
/* The variant as an entry of the `stack` setting. */
json_t *stack_entry(const Workspace *workspace, const Variant *variant, gboolean with_only);
