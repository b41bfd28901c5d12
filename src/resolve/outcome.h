/* What either set of rules makes of a request, before it is put into words. Only this folder
 * includes it. */
#pragma once

#include "resolve/pool/packages.h"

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
} Fault;

typedef struct {
    View view;
    GArray *picks;     /* of Pick. After a failure, enough of them to trace each Fault's package */
    GPtrArray *faults; /* of Fault */
    guint errors;
} Outcome;

Outcome *outcome_new(View view);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

Fault *outcome_fail(Outcome *outcome, ProblemKind kind, Id package, Id dependency);
Fault *outcome_warn(Outcome *outcome, ProblemKind kind, Id package, Id dependency);
/* Moves the Faults of `from` to the end. */
void outcome_take_faults(Outcome *outcome, Outcome *from);
/* NULL when it was not picked. */
const Pick *outcome_find(const Outcome *outcome, Id package);

void fault_say(Fault *fault, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* "DEPENDENCY needed by PACKAGE", or the dependency alone when the request has it. */
char *fault_describe_need(const Fault *fault, Packages *packages);

/* Adds the Fault for a dependency that is malformed, or that nothing provides. */
Fault *outcome_fail_unprovided(Outcome *outcome, Packages *packages, Id package, Id dependency);
