/* What the name of a package or a macro tells. */
#pragma once

#include "rpmtext/dependency.h"
#include "target/target.h"

/* The families in a name such as fftw-gnu14-mpich-ohpc. An MPI stack's package has its own family
 * first, as in mpich-gnu14-ohpc. All are NULL for a name of another shape. */
typedef struct {
    const char *compiler;
    const char *mpi;
    const char *own_mpi;
} NamedFamilies;

NamedFamilies families_in_name(const Targets *targets, const char *name);
/* The family of this name, or else one of the class that it seems to be of: gnu14 for gnu7. */
const Family *family_like(const GPtrArray *families, const char *name);
/* A name with the cell's own families spelt COMPILER and MPI, so that it is the same in each. */
char *name_without_families(const char *name, const Target *target);
/* Is it named as OpenHPC's packages are? */
gboolean name_is_of_stack(const char *name);
/* Is it like those that a build root's own packages define, which cannot be known here? */
gboolean macro_is_of_build_root(const char *name);
/* The common macro or section that the name is a slip for, or NULL. */
const char *macro_find_meant(const char *name);
