/* Why a build root cannot be made, or a package cannot be installed. */
#pragma once

#include "resolve/pool/binary.h"

typedef enum {
    PROBLEM_NOTHING_PROVIDES,
    PROBLEM_HAVE_CHOICE,
    PROBLEM_CONFLICT,
    PROBLEM_FILE_DEPENDENCY,  /* only a file list has the path, and OBS reads none */
    PROBLEM_BAD_DEPENDENCY,   /* it does not parse */
    PROBLEM_OUTSIDE_SNAPSHOT, /* there is no verdict: the snapshot does not know the name */
    /* Always a warning: a soname or the like, of a package that the workspace builds anew. */
    PROBLEM_KNOWN_AFTER_BUILD,
} ProblemKind;

typedef struct {
    ProblemKind kind;
    gboolean is_warning; /* the check went on, and it does not count against the verdict */
    char *dependency;    /* what could not be met; NULL for some conflicts */
    /* Of Binary: from the one that was asked for down to the one that has `dependency`. Empty when
     * the request itself has it. */
    GPtrArray *chain;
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
    GPtrArray *parts;        /* of char *: what `message` joins with commas */
    gboolean is_of_install;  /* `chain` starts with a package that was to be installed */
} Problem;

void problem_free(Problem *problem);

/* "nothing-provides", "have-choice", "conflict", "file-dependency", "bad-dependency",
 * "outside-snapshot" or "known-after-build". */
const char *problem_kind_name(ProblemKind kind);

/* The lines below "error: scorep is unresolvable", not indented: "needs ...", "but ...",
 * "fix: ...". They do not name the package that was asked about. */
GPtrArray *problem_explain(const Problem *problem);

/* {"kind", "dependency", "chain": [NAME...], "message", "severity", "candidates", "repositories",
 * "hidden", "hidden_by", "hidden_module", "near_name", "fix", "explanation": [LINE...]} */
json_t *problem_to_json(const Problem *problem);
