/* Who requires what, among the published packages. */
#include "resolve/pool/capability.h"
#include "resolve/pool/packages.h"

typedef struct {
    Id package;
    guint next; /* the one after it for the same name; 0 for none */
} Requirer;

static void add_requirer(Packages *packages, Id package, Id dependency)
{
    const Reldep *rich = capability_as_rich(packages->pool, dependency);
    if (rich) {
        add_requirer(packages, package, rich->name);
        add_requirer(packages, package, rich->evr);
        return;
    }
    guint *first = &packages->first_requirer[capability_name(packages->pool, dependency)];
    if (g_array_index(packages->requirers, Requirer, *first).package == package)
        return;
    const Requirer requirer = {package, *first};
    *first = packages->requirers->len;
    g_array_append_val(packages->requirers, requirer);
}

static void index_requirers(Packages *packages)
{
    packages->first_requirer = g_new0(guint, packages->indexed_names);
    packages->requirers = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Requirer)), 1);
    for (Id package = packages->pool->nsolvables; --package > 0;) {
        const Solvable *solvable = packages_at(packages, package);
        if (!solvable->repo || packages_is_local(packages, package))
            continue;
        for (const Id *each = capability_list(solvable, solvable->requires); *each; each++)
            add_requirer(packages, package, *each);
    }
}

GArray *packages_find_requirers(Packages *packages, Id name)
{
    if (!packages->requirers)
        index_requirers(packages);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Id));
    guint at = name < packages->indexed_names ? packages->first_requirer[name] : 0;
    for (; at; at = g_array_index(packages->requirers, Requirer, at).next)
        g_array_append_val(found, g_array_index(packages->requirers, Requirer, at).package);
    return found;
}
