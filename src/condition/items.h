/* Lists whose items may be if/then/else/why. */
#pragma once

#include "condition/condition.h"

typedef struct Item {
    const Node *value;    /* NULL for a branch */
    Condition *condition; /* a branch; constant true for one that only has `why` and `then` */
    const Node *source;   /* where the condition, or else the value, is written */
    const char *why;
    GPtrArray *then;      /* of Item */
    GPtrArray *otherwise; /* of Item */
    gboolean has_else;
} Item;

/* Of Item. `list` may be NULL. `findings` may be too, for a list that has been checked. */
GPtrArray *items_parse(const Node *list, const ConditionScope *scope, Findings *findings);

/* A value, with all that must hold for it to apply. */
typedef struct {
    const Node *value;
    Condition *condition;
} Choice;

/* Of Choice: the values that apply somewhere. */
GPtrArray *items_flatten(const GPtrArray *items);
/* The borrowed Nodes that apply to `target`; for NULL, all that apply to some target. */
GPtrArray *items_select(const GPtrArray *items, const Target *target);
/* Where the items have an answer. A branch written as [] is an answer; a missing `else` is none. */
Condition *items_coverage(const GPtrArray *items);
