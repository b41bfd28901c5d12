/* What a spec asks of its build root. */
#pragma once

#include <glib.h>

/* Lists of char *; any may be NULL. */
typedef struct {
    const GPtrArray *requires;    /* BuildRequires. As on OBS, "-x" ignores x and "!x" forbids it */
    const GPtrArray *conflicts;   /* BuildConflicts */
    const GPtrArray *ignores;     /* #!BuildIgnore */
    const GPtrArray *subpackages; /* the names of the packages that this build makes */
    /* Their Requires(pre), Requires(post) and PreReq, which OBS puts into the build root too. */
    const GPtrArray *prerequires;
} BuildRequest;
