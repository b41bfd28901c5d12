/* OBS's way to a build root: a greedy walk that never takes a pick back. Only this folder includes
 * it. */
#pragma once

#include "resolve/outcome.h"

typedef struct Expander Expander;

/* With no `config`, a tie between providers is a warning, and one of them is taken. */
Expander *expander_new(Packages *packages, const ProjectConfig *config);
void expander_free(Expander *expander);

Outcome *expander_run(Expander *expander, const Wants *wants);
