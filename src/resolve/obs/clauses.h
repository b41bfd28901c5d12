/* A rich dependency as clauses over packages. Only this folder includes it. */
#pragma once

#include "resolve/pool/packages.h"

#define CLAUSES_MAX_LITERALS 100000

/* Is this part of a dependency to count as met? */
typedef gboolean (*IgnoreTest)(Id dependency, gconstpointer data);

/* Fills `clauses`, which must be empty, with what has to hold for `dependency` to be met, or with
 * `negated` to be unmet. Each clause ends with 0, and holds when a package P in it is chosen or
 * some -P is not. So no clause at all is always true, and an empty one never. `is_ignored` may be
 * NULL. FALSE when the clauses would pass the limit. */
gboolean clauses_build(Packages *packages, Id dependency, gboolean negated, IgnoreTest is_ignored,
                       gconstpointer data, Queue *clauses);

/* The clause after this one. */
static inline const Id *clause_skip(const Id *clause)
{
    while (*clause)
        clause++;
    return clause + 1;
}
