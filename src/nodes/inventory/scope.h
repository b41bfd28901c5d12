/* A MODULEPATH, and the modules that a name means on it. */
#pragma once

#include "nodes/inventory/installed.h"
#include "nodes/inventory/module_system.h"

/* A list, from its first folder. Equal ones are one object, so that what was found under one is not
 * looked for again. */
typedef struct Scope {
    const ModuleFolder *folder; /* NULL in the empty one */
    struct Scope *rest;
    GHashTable *longer;   /* ModuleFolder to the Scope with it in front */
    GHashTable *verdicts; /* by InstalledModule */
    GDestroyNotify free_verdict;
    struct Scope *before; /* one way here is to load `opener` there; NULL for the user's own */
    const char *opener;
    ModuleShell *shell;
} Scope;

/* The empty one. It owns those that are made from it. */
Scope *scope_new(GDestroyNotify free_verdict);
/* The same folders, with nothing found yet. */
Scope *scope_copy(const Scope *scope);
void scope_free(Scope *scope);

gboolean scope_has(const Scope *scope, const ModuleFolder *folder);
/* With `folder`, which may be NULL, in front or at the end. */
Scope *scope_add(Scope *scope, const ModuleFolder *folder);
Scope *scope_append(Scope *scope, const ModuleFolder *folder);
Scope *scope_join(Scope *scope, const Scope *more);
char *scope_to_text(const Scope *scope);

const char *scope_resolve_name(const Scope *scope, const char *name);
/* To Lmod, mpi/openmpi/5 is a version of mpi/openmpi, and nothing is called mpi. */
gboolean scope_has_lmod_name(const Scope *scope, const char *name);
/* The module of exactly that name, or else each that may be its default. */
GPtrArray *scope_find_candidates(const Scope *scope, const char *wanted);

/* Returns `scope`. The first way that is noted stays. */
Scope *scope_note_opener(Scope *scope, Scope *before, const char *opener);
/* A shell that has loaded the modules that lead here. */
const ModuleShell *scope_get_shell(Scope *scope, const ModuleSystem *system);
