/* The solver's answers, kept between runs. Only this folder includes it.
 *
 * A solve sees the providers of what it wants, and of what those require in turn. So its answer
 * holds while three things stay the same: the repositories, the names that the workspace offers,
 * and those of the workspace's packages that it saw. Failures are not kept. */
#pragma once

#include "resolve/outcome.h"
#include "resolve/pool/closure.h"

typedef struct Solutions Solutions;

Solutions *solutions_open(Packages *packages, const ResolverOptions *options);
/* Writes the new ones to the cache. */
void solutions_close(Solutions *solutions);

/* It must hear of every package of the workspace, as that is put in. */
void solutions_note_package(Solutions *solutions, const LocalPackage *package);

/* TRUE when the answer is known. Then it adds its packages to `chosen`. */
gboolean solutions_recall(Solutions *solutions, const Wants *wants, IdSet *chosen);
/* `seen` is ascending. */
void solutions_keep(Solutions *solutions, const Wants *wants, const Queue *seen,
                    const Queue *chosen);
