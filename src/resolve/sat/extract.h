/* A small pool that holds only what one request can reach. A solve costs in proportion to its pool,
 * and its result then cannot depend on earlier requests. Only this folder includes it. */
#pragma once

#include "resolve/outcome.h"
#include "resolve/pool/closure.h"

typedef struct {
    Packages *packages;
    Pool *pool;
    Id request; /* a package that requires what is wanted, and conflicts with the rest */
    Closure closure;
    IdSet opposed;        /* the names in Conflicts */
    Queue originals;      /* by package of `pool` */
    GArray *copies[2];    /* of Id: by string of `packages`, and by relation, that of `pool` */
    GHashTable *meanings; /* the reverse */
    guint fillings;
} Extract;

Extract *extract_new(Packages *packages, const char *arch);
void extract_free(Extract *extract);

/* Replaces the packages of its pool, and leaves it ready for a solver. */
void extract_fill(Extract *extract, const Wants *wants);
/* `package` must be in the closure. */
Id extract_find_copy(const Extract *extract, Id package);
