#include "resolve/sat/extract.h"

#include <solv/poolarch.h>

Extract *extract_new(Packages *packages, const char *arch)
{
    Extract *extract = g_new0(Extract, 1);
    extract->packages = packages;
    extract->pool = pool_create();
    pool_setdisttype(extract->pool, DISTTYPE_RPM);
    pool_setarch(extract->pool, arch);
    /* As in rpm, glibc.i686 may stand beside glibc.x86_64. */
    pool_set_flag(extract->pool, POOL_FLAG_IMPLICITOBSOLETEUSESCOLORS, 1);
    extract->closure = (Closure){packages, VIEW_SOLVER};
    extract->copies[0] = g_array_new(FALSE, TRUE, sizeof(Id));
    extract->copies[1] = g_array_new(FALSE, TRUE, sizeof(Id));
    extract->meanings = g_hash_table_new(NULL, NULL);
    return extract;
}

void extract_free(Extract *extract)
{
    g_hash_table_unref(extract->meanings);
    g_array_unref(extract->copies[0]);
    g_array_unref(extract->copies[1]);
    queue_free(&extract->originals);
    id_set_clear(&extract->opposed);
    closure_clear(&extract->closure);
    pool_free(extract->pool);
    g_free(extract);
}

static Id copy_id(Extract *extract, Id id)
{
    Id *known = ISRELDEP(id) ? &g_array_index(extract->copies[1], Id, GETRELID(id))
                             : &g_array_index(extract->copies[0], Id, id);
    Id copy = *known;
    if (copy || !id)
        return copy;
    const Pool *from = extract->packages->pool;
    if (ISRELDEP(id)) {
        const Reldep *relation = GETRELDEP(from, id);
        Id name = copy_id(extract, relation->name);
        copy =
            pool_rel2id(extract->pool, name, copy_id(extract, relation->evr), relation->flags, 1);
    } else {
        copy = pool_str2id(extract->pool, pool_id2str(from, id), 1);
    }
    *known = copy;
    g_hash_table_insert(extract->meanings, GINT_TO_POINTER(copy), GINT_TO_POINTER(id));
    return copy;
}

static Offset copy_list(Extract *extract, Repo *repo, const Id *list)
{
    const Pool *from = extract->packages->pool;
    Offset copy = 0;
    for (; *list; list++) {
        if (!capability_is_marker(*list) && (ISRELDEP(*list) || !name_is_rpmlib(from, *list)))
            copy = repo_addid(repo, copy, copy_id(extract, *list));
    }
    return copy;
}

static Offset copy_queue(Extract *extract, Repo *repo, Offset copy, const Queue *dependencies)
{
    for (int i = 0; i < dependencies->count; i++)
        copy = repo_addid(repo, copy, copy_id(extract, dependencies->elements[i]));
    return copy;
}

/* Only the Provides that something in the extract asks about. */
static Offset copy_provides(Extract *extract, Repo *repo, const Solvable *solvable,
                            const GArray *extras)
{
    Offset copy = 0;
    for (const Id *each = capability_list(solvable, solvable->provides); *each; each++) {
        Id name = capability_name(extract->packages->pool, *each);
        if (id_set_has(&extract->closure.names, name) || id_set_has(&extract->opposed, name))
            copy = repo_addid(repo, copy, copy_id(extract, *each));
    }
    for (guint i = 0; extras && i < extras->len; i++)
        copy = repo_addid(repo, copy, copy_id(extract, g_array_index(extras, Id, i)));
    return copy;
}

static void copy_package(Extract *extract, Repo *repo, Id package, const GArray *extras)
{
    const Solvable *from = packages_at(extract->packages, package);
    Id id = repo_add_solvable(repo);
    Solvable *to = pool_id2solvable(extract->pool, id);
    to->name = copy_id(extract, from->name);
    to->evr = copy_id(extract, from->evr);
    /* Whatever a spec calls its architecture, it is built for this one. */
    to->arch = pool_arch2score(extract->packages->pool, from->arch) ? copy_id(extract, from->arch)
                                                                    : ARCH_NOARCH;
    to->provides = copy_provides(extract, repo, from, extras);
    to->requires = copy_list(extract, repo, capability_list(from, from->requires));
    to->conflicts = copy_list(extract, repo, capability_list(from, from->conflicts));
    to->obsoletes = copy_list(extract, repo, capability_list(from, from->obsoletes));
    queue_push(&extract->originals, package);
}

static void note_opposed(Extract *extract, const Wants *wants)
{
    const Pool *pool = extract->packages->pool;
    g_auto(Queue) names = {0};
    for (int i = 0; i < wants->forbidden.count; i++)
        capability_list_names(pool, wants->forbidden.elements[i], &names);
    const Queue *members = &extract->closure.packages.members;
    for (int i = 0; i < members->count; i++) {
        const Solvable *solvable = packages_at(extract->packages, members->elements[i]);
        for (const Id *each = capability_list(solvable, solvable->conflicts); *each; each++)
            capability_list_names(pool, *each, &names);
    }
    for (int i = 0; i < names.count; i++)
        id_set_add(&extract->opposed, names.elements[i]);
}

static void gather(Extract *extract, const Wants *wants)
{
    Closure *closure = &extract->closure;
    id_set_empty(&closure->packages);
    id_set_empty(&closure->names);
    id_set_empty(&extract->opposed);
    for (int i = 0; i < wants->packages.count; i++)
        id_set_add(&closure->packages, wants->packages.elements[i]);
    for (int i = 0; i < wants->named.count; i++)
        closure_add_dependency(closure, wants->named.elements[i]);
    for (int i = 0; i < wants->provided.count; i++)
        closure_add_dependency(closure, wants->provided.elements[i]);
    closure_complete(closure);
    note_opposed(extract, wants);
    Queue *members = &closure->packages.members;
    for (int i = 0; i < members->count; i++)
        packages_get_provides(extract->packages, members->elements[i]);
    if (members->count)
        qsort(members->elements, members->count, sizeof(Id), id_compare);
}

/* Paths, and what a workspace package will only provide once built, are in no list of Provides. */
static void find_unlisted(Extract *extract, const Queue *names, GHashTable *extras)
{
    Packages *packages = extract->packages;
    for (int i = 0; i < names->count; i++) {
        Id name = names->elements[i];
        /* It is the search that presumes, and no earlier request need have made it. */
        const Id *each = packages_find_providers(packages, VIEW_SOLVER, name);
        if (!name_is_path(packages->pool, name) && !id_table_get(packages->presumed, name))
            continue;
        for (; *each; each++) {
            if (name_is_path(packages->pool, name) ||
                *each == GPOINTER_TO_INT(id_table_get(packages->presumed, name)))
                id_lists_add(extras, *each, &name, sizeof name);
        }
    }
}

static Repo *add_repo(Extract *extract, guint index)
{
    const GPtrArray *repositories = extract->packages->repositories;
    Repo *repo = repo_create(extract->pool, NULL);
    if (index < repositories->len) {
        repo->priority = -((const Repository *)repositories->pdata[index])->priority;
        repo->subpriority = -(int)index;
    }
    return repo;
}

static void add_request(Extract *extract, const Wants *wants)
{
    Repo *repo = repo_create(extract->pool, NULL);
    extract->request = repo_add_solvable(repo);
    Solvable *request = pool_id2solvable(extract->pool, extract->request);
    request->name = pool_str2id(extract->pool, "the request", 1);
    request->evr = ID_EMPTY;
    request->arch = ARCH_NOARCH;
    request->requires =
        copy_queue(extract, repo, copy_queue(extract, repo, 0, &wants->named), &wants->provided);
    request->conflicts = copy_queue(extract, repo, 0, &wants->forbidden);
    queue_push(&extract->originals, 0);
}

void extract_fill(Extract *extract, const Wants *wants)
{
    extract->fillings++;
    gather(extract, wants);
    g_autoptr(GHashTable) extras = id_lists_new();
    find_unlisted(extract, &extract->closure.names.members, extras);
    find_unlisted(extract, &extract->opposed.members, extras);

    g_array_set_size(extract->copies[0], extract->packages->pool->ss.nstrings);
    g_array_set_size(extract->copies[1], extract->packages->pool->nrels);
    pool_freeallrepos(extract->pool, 1);
    queue_empty(&extract->originals);
    while (extract->originals.count < extract->pool->nsolvables)
        queue_push(&extract->originals, 0);
    add_request(extract, wants);
    const Queue *members = &extract->closure.packages.members;
    const Repo *from = NULL;
    Repo *to = NULL;
    for (int i = 0; i < members->count; i++) {
        Id package = members->elements[i];
        if (!to || packages_at(extract->packages, package)->repo != from)
            to = add_repo(extract, packages_repo_index(extract->packages, package));
        from = packages_at(extract->packages, package)->repo;
        copy_package(extract, to, package, id_table_get(extras, package));
    }
    pool_createwhatprovides(extract->pool);
}

Id extract_find_copy(const Extract *extract, Id package)
{
    const Queue *originals = &extract->originals;
    const Id *found =
        bsearch(&package, originals->elements, originals->count, sizeof(Id), id_compare);
    return (Id)(found - originals->elements);
}
