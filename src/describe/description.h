/* Reading a description, and the facts in it that do not depend on a template. */
#pragma once

#include "describe/workspace.h"

/* Checks the shape of the file and of every variant. What needs other packages, such as the names
 * in `uses`, is checked by rendering. */
Package *description_load(const Workspace *workspace, const char *path, GError **error);

ConditionScope description_scope(const Workspace *workspace, const Variant *variant);

/* A list with its if/then/else parsed. */
typedef struct Item {
    const Node *value;    /* NULL for a branch */
    Condition *condition; /* a branch; constant true for one that only has `why` and `then` */
    const Node *source;   /* where the condition, or else the value, is written */
    const char *why;
    GPtrArray *then;      /* of Item */
    GPtrArray *otherwise; /* of Item */
} Item;

/* Of Item. `list` may be NULL. */
GPtrArray *items_parse(const Node *list, const ConditionScope *scope, Diagnostics *diagnostics);
/* The borrowed Nodes that apply to `target`; for NULL, all that apply to some target. */
GPtrArray *items_select(const GPtrArray *items, const Target *target);
/* Both steps, for the list at `list` in a variant that has loaded. */
GPtrArray *description_select(const Workspace *workspace, const Variant *variant, const Node *list,
                              const Target *target);

/* A field of a record that may be in its short form, where the text is the `first` field. */
const char *record_get_text(const Node *record, const char *first);
