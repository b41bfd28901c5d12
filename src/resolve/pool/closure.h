/* The packages that some dependencies can lead to, through any provider. Only this folder includes
 * it. */
#pragma once

#include "resolve/pool/packages.h"

/* Emptying one costs what it holds, not what it could. */
typedef struct {
    Map map;
    Queue members;
} IdSet;

/* TRUE when it was not there yet. */
gboolean id_set_add(IdSet *set, Id id);
gboolean id_set_has(const IdSet *set, Id id);
void id_set_empty(IdSet *set);
void id_set_clear(IdSet *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IdSet, id_set_clear)

typedef struct {
    Packages *source;
    View view;
    gboolean follows_recommends;
    IdSet packages;
    IdSet names; /* those whose providers are all in `packages` */
} Closure;

void closure_add_dependency(Closure *closure, Id dependency);
/* Follows Requires. With each package come the others of its name, which compete with it. */
void closure_complete(Closure *closure);
void closure_clear(Closure *closure);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Closure, closure_clear)
