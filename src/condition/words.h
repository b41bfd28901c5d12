/* What the words of a condition mean. grammar.c has the grammar. */
#pragma once

#include "condition/condition.h"

/* `subject` alone, or compared: `leap >= 15.6`, `with(cuda)`, `installed(x) < 2`. */
typedef struct {
    const char *subject;
    const char *argument; /* what is in brackets after it, or NULL */
    unsigned relation;
    const char *value;
} Term;

/* A failure with the code TERM_BAD_VALUE is about the value; others are about the subject. */
#define TERM_BAD_VALUE ERROR_USAGE

Condition *term_resolve(const Term *term, const ConditionScope *scope, GError **error);
/* The text of the named condition `name`, or NULL. */
const Node *scope_find_named(const ConditionScope *scope, const char *name);
