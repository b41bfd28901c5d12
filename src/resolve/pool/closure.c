#include "resolve/pool/closure.h"

gboolean id_set_has(const IdSet *set, Id id)
{
    return id >> 3 < set->map.size && MAPTST(&set->map, id);
}

gboolean id_set_add(IdSet *set, Id id)
{
    if (id_set_has(set, id))
        return FALSE;
    if (id >> 3 >= set->map.size)
        map_grow(&set->map, id + id / 2 + 1);
    MAPSET(&set->map, id);
    queue_push(&set->members, id);
    return TRUE;
}

void id_set_empty(IdSet *set)
{
    while (set->members.count) {
        Id id = queue_pop(&set->members);
        MAPCLR(&set->map, id);
    }
}

void id_set_clear(IdSet *set)
{
    map_free(&set->map);
    queue_free(&set->members);
}

void closure_add_dependency(Closure *closure, Id dependency)
{
    const Pool *pool = closure->source->pool;
    const Reldep *rich = capability_as_rich(pool, dependency);
    if (rich) {
        Id right = rich->evr;
        closure_add_dependency(closure, rich->name);
        closure_add_dependency(closure, right);
        return;
    }
    Id name = capability_name(pool, dependency);
    if (name == ID_EMPTY || capability_is_marker(name) || !id_set_add(&closure->names, name))
        return;
    for (const Id *each = packages_find_providers(closure->source, closure->view, name); *each;
         each++)
        id_set_add(&closure->packages, *each);
}

static void add_list(Closure *closure, const Id *list)
{
    for (; *list; list++)
        closure_add_dependency(closure, *list);
}

void closure_complete(Closure *closure)
{
    for (int i = 0; i < closure->packages.members.count; i++) {
        const Solvable *solvable =
            packages_at(closure->source, closure->packages.members.elements[i]);
        closure_add_dependency(closure, solvable->name);
        add_list(closure, capability_list(solvable, solvable->requires));
        if (closure->follows_recommends)
            add_list(closure, capability_list(solvable, solvable->recommends));
    }
}

void closure_clear(Closure *closure)
{
    id_set_clear(&closure->packages);
    id_set_clear(&closure->names);
}
