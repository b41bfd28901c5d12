/* What either set of rules makes of a request, before it is put into words. Only this folder
 * includes it. */
#pragma once

#include "resolve/pool/packages.h"
#include "resolve/problem_kind.h"

/* Of Id. */
typedef struct {
    Queue named;    /* a package of that very name is taken before other providers */
    Queue provided; /* any provider will do */
    Queue forbidden;
    Queue ignored;  /* names, or "requirer:name" */
    Queue packages; /* for the solver: these very packages */
} Wants;

void wants_clear(Wants *wants);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wants, wants_clear)

/* Here and below, package 0 is the request. */
typedef struct {
    Id package;
    Id needed_by;
    Id dependency;
} Pick;

typedef struct {
    ProblemKind kind;
    gboolean is_warning;
    Id package; /* the one that has the dependency or the conflict */
    Id dependency;
    Queue candidates;
    GPtrArray *parts; /* of char *: the message, then any remarks */
} Problem;

typedef struct {
    View view;
    GArray *picks; /* of Pick. After a failure, enough of them to trace each Problem's package */
    GPtrArray *problems; /* of Problem */
    guint errors;
} Outcome;

Outcome *outcome_new(View view);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

Problem *outcome_fail(Outcome *outcome, ProblemKind kind, Id package, Id dependency);
Problem *outcome_warn(Outcome *outcome, ProblemKind kind, Id package, Id dependency);
/* Moves the Problems of `from` to the end. */
void outcome_take_problems(Outcome *outcome, Outcome *from);
/* NULL when it was not picked. */
const Pick *outcome_find(const Outcome *outcome, Id package);

void problem_say(Problem *problem, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* "DEPENDENCY needed by PACKAGE", or the dependency alone when the request has it. */
char *problem_describe_need(const Problem *problem, Packages *packages);

/* Adds the Problem for a dependency that is malformed, or that nothing provides. */
Problem *outcome_fail_unprovided(Outcome *outcome, Packages *packages, Id package, Id dependency);
