/* The ways in which a build root cannot be made, or a package cannot be installed. */
#pragma once

#include <glib.h>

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

/* The rule of its Findings, such as "nothing-provides". It may be compared by address. */
const char *problem_kind_name(ProblemKind kind);
