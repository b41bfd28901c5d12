/* What is known about a Problem, on its way to a Finding. Only this folder includes it. */
#pragma once

#include "finding/finding.h"
#include "resolve/pool/binary.h"
#include "resolve/problem_kind.h"

/* Of a longer chain, this many packages are kept at each end. */
#define CHAIN_END 16

typedef struct {
    ProblemKind kind;
    gboolean is_warning; /* the check went on, and it does not count against the verdict */
    char *dependency;    /* what could not be met; NULL for some conflicts */
    /* Of Binary: from the one that was asked for down to the one that has `dependency`. Empty when
     * the request itself has it. */
    GPtrArray *chain;
    guint left_out; /* how many packages of a long chain are missing from its middle */
    /* Of Binary: the providers that tie, the sides of a conflict, the owners of a path, or the
     * providers whose version does not fit. */
    GPtrArray *candidates;
    GPtrArray *repositories; /* of char *: the names of those searched, in order */
    const Binary *hidden;    /* it would do, but cannot be chosen; may be NULL */
    const Binary *hidden_by; /* NULL when a module is the reason */
    char *hidden_module;     /* the "NAME:STREAM" that has `hidden` and is off, or that masks it */
    gboolean is_masked;      /* the latter */
    char *near_name;         /* may be NULL */
    char *fix;               /* "put 'sle-update' before 'oss'"; may be NULL */
    char *message;           /* one line, in OBS's words under its rules */
    gboolean is_of_install;  /* `chain` starts with a package that was to be installed */
} Diagnosis;

void diagnosis_free(Diagnosis *diagnosis);

/* Its message is the lines below "error: scorep is unresolvable": "needs ...", "but ...". They do
 * not name the package that was asked about. */
Finding *diagnosis_to_finding(const Diagnosis *diagnosis);
