#include "order/order.h"

#include "rpmtext/dependency.h"
#include "util/graph.h"
#include "util/text.h"

typedef struct {
    BuildStep *step;
    const BinaryPackage *package;
} Provider;

/* "DISTRO/ARCH/NAME" to a GArray of Provider. */
typedef GHashTable Providers;

static char *provider_key(const BuildStep *step, const char *name)
{
    const Target *target = &step->cell->target;
    return g_strjoin("/", target->distro->name, target->arch, name, NULL);
}

static void add_providers(Providers *providers, Provider provider, const GPtrArray *provides)
{
    for (guint i = 0; i < provides->len; i++) {
        g_autofree char *name = dependency_name(provides->pdata[i]);
        g_autofree char *key = provider_key(provider.step, name);
        GArray *list = g_hash_table_lookup(providers, key);
        if (!list) {
            list = g_array_new(FALSE, FALSE, sizeof(Provider));
            g_hash_table_insert(providers, g_steal_pointer(&key), list);
        }
        g_array_append_val(list, provider);
    }
}

static const Evaluation *built_evaluation(const BuildStep *step)
{
    const Evaluation *evaluation = step->cell->evaluation;
    return evaluation->status == EVALUATION_OK ? evaluation : NULL;
}

static Providers *index_providers(const GPtrArray *steps)
{
    Providers *providers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < steps->len; i++) {
        const Evaluation *evaluation = built_evaluation(steps->pdata[i]);
        for (guint j = 0; evaluation && j < evaluation->packages->len; j++) {
            const Provider provider = {steps->pdata[i], evaluation->packages->pdata[j]};
            add_providers(providers, provider, provider.package->provides);
            add_providers(providers, provider, provider.package->files);
        }
    }
    return providers;
}

typedef struct {
    Providers *providers;
    GHashTable *links; /* a Provider to the Links of its Requires, once they are looked up */
    BuildStep *step;
    GHashTable *seen; /* the BinaryPackages in its root */
} Root;

/* A name that is asked for, and one of its providers. */
typedef struct {
    const char *name; /* interned */
    const Provider *provider;
    gboolean is_namesake;
} Link;

/* A package of that very name is taken alone. Of others any may be chosen. */
static void add_links(GArray *links, Providers *providers, const BuildStep *user, const char *name)
{
    g_autofree char *key = provider_key(user, name);
    const GArray *list = g_hash_table_lookup(providers, key);
    gboolean has_namesake = FALSE;
    for (guint i = 0; list && i < list->len; i++)
        has_namesake |= g_str_equal(g_array_index(list, Provider, i).package->name, name);
    for (guint i = 0; list && i < list->len; i++) {
        const Link link = {g_intern_string(name), &g_array_index(list, Provider, i), has_namesake};
        if (!has_namesake || g_str_equal(link.provider->package->name, name))
            g_array_append_val(links, link);
    }
}

static GArray *find_links(Providers *providers, const BuildStep *user,
                          const GPtrArray *dependencies)
{
    GArray *links = g_array_new(FALSE, FALSE, sizeof(Link));
    for (guint i = 0; i < dependencies->len; i++) {
        g_autoptr(GPtrArray) names = dependency_names(dependencies->pdata[i], TERMS_POSSIBLE);
        for (guint j = 0; j < names->len; j++)
            add_links(links, providers, user, names->pdata[j]);
    }
    return links;
}

static void add_to_root(const Root *root, const GArray *links, gboolean is_direct)
{
    for (guint i = 0; i < links->len; i++) {
        const Link *link = &g_array_index(links, Link, i);
        const Provider *provider = link->provider;
        if ((provider->step == root->step && !link->is_namesake) ||
            strings_contain(root->step->cell->evaluation->build_ignores, link->name))
            continue;
        if (is_direct)
            graph_add_edge(root->step->direct, provider->step);
        if (!g_hash_table_add(root->seen, (gpointer)provider->package))
            continue;
        g_ptr_array_add(root->step->needs, provider->step);
        GArray *further = g_hash_table_lookup(root->links, provider);
        if (!further) {
            further = find_links(root->providers, root->step, provider->package->requires);
            g_hash_table_insert(root->links, (gpointer)provider, further);
        }
        add_to_root(root, further, FALSE);
    }
}

/* OBS leaves out those that the spec's own packages satisfy. */
static void add_prerequires(const Root *root, const GPtrArray *prerequires)
{
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    for (guint i = 0; i < prerequires->len; i++) {
        g_autofree char *name = dependency_name(prerequires->pdata[i]);
        if (!evaluation_makes_package(root->step->cell->evaluation, name) && *name != '/')
            add_links(links, root->providers, root->step, name);
    }
    add_to_root(root, links, FALSE);
}

static void find_needs(Providers *providers, GHashTable *links, BuildStep *step)
{
    const Evaluation *evaluation = built_evaluation(step);
    if (!evaluation)
        return;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const Root root = {providers, links, step, seen};
    g_autoptr(GArray) for_rpm = find_links(providers, step, evaluation->build_requires);
    g_autoptr(GArray) for_obs = find_links(providers, step, evaluation->obs_requires);
    add_to_root(&root, for_rpm, TRUE);
    add_to_root(&root, for_obs, TRUE);
    add_prerequires(&root, evaluation->prerequires);
    graph_drop_repeats(step->needs);
}

static const GPtrArray *step_needs(gconstpointer step)
{
    return ((const BuildStep *)step)->needs;
}

static int compare_stages(gconstpointer a, gconstpointer b)
{
    return (int)(*(BuildStep *const *)a)->stage - (int)(*(BuildStep *const *)b)->stage;
}

static void sort_into_stages(GPtrArray *steps)
{
    g_autoptr(GPtrArray) components = graph_components(steps, step_needs);
    guint cycles = 0;
    for (guint i = 0; i < components->len; i++) {
        const GPtrArray *members = components->pdata[i];
        guint below = 0;
        for (guint j = 0; j < members->len; j++) {
            const GPtrArray *needs = step_needs(members->pdata[j]);
            for (guint k = 0; k < needs->len; k++)
                below = MAX(below, ((BuildStep *)needs->pdata[k])->stage);
        }
        guint cycle = graph_is_cycle(members, step_needs) ? ++cycles : 0;
        for (guint j = 0; j < members->len; j++) {
            BuildStep *step = members->pdata[j];
            step->stage = below + 1;
            step->cycle = cycle;
        }
    }
    g_ptr_array_sort(steps, compare_stages);
}

static void step_free(gpointer data)
{
    BuildStep *step = data;
    g_ptr_array_unref(step->needs);
    g_ptr_array_unref(step->direct);
    g_free(step);
}

static BuildStep *add_step(GPtrArray *steps, const Cell *cell)
{
    const BuildStep step = {cell, g_ptr_array_new(), g_ptr_array_new()};
    g_ptr_array_add(steps, g_memdup2(&step, sizeof step));
    return steps->pdata[steps->len - 1];
}

GPtrArray *order_cells(const GPtrArray *cells)
{
    GPtrArray *steps = g_ptr_array_new_with_free_func(step_free);
    for (guint i = 0; i < cells->len; i++)
        add_step(steps, cells->pdata[i]);
    g_autoptr(GHashTable) providers = index_providers(steps);
    g_autoptr(GHashTable) links =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < steps->len; i++)
        find_needs(providers, links, steps->pdata[i]);
    sort_into_stages(steps);
    return steps;
}

static GPtrArray *all_dependencies(const Evaluation *evaluation)
{
    GPtrArray *dependencies = g_ptr_array_new();
    g_ptr_array_extend(dependencies, evaluation->build_requires, NULL, NULL);
    g_ptr_array_extend(dependencies, evaluation->obs_requires, NULL, NULL);
    for (guint i = 0; i < evaluation->packages->len; i++)
        g_ptr_array_extend(dependencies,
                           ((BinaryPackage *)evaluation->packages->pdata[i])->requires, NULL, NULL);
    return dependencies;
}

GPtrArray *order_with_used(const GPtrArray *all, const GPtrArray *asked, OrderIsMet is_met,
                           gpointer data)
{
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(step_free);
    for (guint i = 0; i < all->len; i++)
        add_step(steps, all->pdata[i]);
    g_autoptr(GHashTable) providers = index_providers(steps);
    GPtrArray *wanted = g_ptr_array_new();
    g_ptr_array_extend(wanted, (GPtrArray *)asked, NULL, NULL);
    for (guint i = 0; i < wanted->len; i++) {
        const BuildStep user = {wanted->pdata[i]};
        g_autoptr(GPtrArray) dependencies = all_dependencies(user.cell->evaluation);
        for (guint j = 0; built_evaluation(&user) && j < dependencies->len; j++) {
            const char *dependency = dependencies->pdata[j];
            g_autoptr(GPtrArray) names = dependency_names(dependency, TERMS_POSSIBLE);
            g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Link));
            for (guint k = 0; k < names->len; k++)
                add_links(found, providers, &user, names->pdata[k]);
            /* One provider is enough, and one that is wanted already is best. */
            gboolean is_wanted = FALSE;
            for (guint k = 0; k < found->len; k++)
                is_wanted |= g_ptr_array_find(
                    wanted, g_array_index(found, Link, k).provider->step->cell, NULL);
            const Cell *first =
                found->len ? g_array_index(found, Link, 0).provider->step->cell : NULL;
            if (first && !is_wanted && !is_met(first, dependency, data))
                g_ptr_array_add(wanted, (gpointer)first);
        }
    }
    return wanted;
}

GPtrArray *order_after(const GPtrArray *steps, const GPtrArray *changed)
{
    g_autoptr(GHashTable) rebuilt = g_hash_table_new(NULL, NULL);
    /* One pass does for all but cycles, and one more shows that it has. */
    for (gboolean grew = TRUE; grew;) {
        grew = FALSE;
        for (guint i = 0; i < steps->len; i++) {
            BuildStep *step = steps->pdata[i];
            gboolean is_rebuilt = g_ptr_array_find((GPtrArray *)changed, step->cell->variant, NULL);
            for (guint j = 0; !is_rebuilt && j < step->needs->len; j++)
                is_rebuilt = g_hash_table_contains(rebuilt, step->needs->pdata[j]);
            grew |= is_rebuilt && g_hash_table_add(rebuilt, step);
        }
    }
    GPtrArray *result = g_ptr_array_new();
    for (guint i = 0; i < steps->len; i++)
        if (g_hash_table_contains(rebuilt, steps->pdata[i]))
            g_ptr_array_add(result, steps->pdata[i]);
    return result;
}

static void merge_edges(GPtrArray *merged, const GPtrArray *edges, const BuildStep *from,
                        GHashTable *by_variant)
{
    for (guint i = 0; i < edges->len; i++) {
        const BuildStep *to = edges->pdata[i];
        const Variant *variant = to->cell->variant;
        /* One family of a package may need another without that being a cycle. */
        if (variant != from->cell->variant || (to->cycle && to->cycle == from->cycle))
            g_ptr_array_add(merged, g_hash_table_lookup(by_variant, variant));
    }
    graph_drop_repeats(merged);
}

static int compare_variant_names(gconstpointer a, gconstpointer b)
{
    return g_strcmp0((*(BuildStep *const *)a)->cell->variant->name,
                     (*(BuildStep *const *)b)->cell->variant->name);
}

GPtrArray *order_variants(const GPtrArray *steps)
{
    GPtrArray *merged = g_ptr_array_new_with_free_func(step_free);
    g_autoptr(GHashTable) by_variant = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < steps->len; i++) {
        const Cell *cell = ((BuildStep *)steps->pdata[i])->cell;
        if (!g_hash_table_contains(by_variant, cell->variant))
            g_hash_table_insert(by_variant, (gpointer)cell->variant, add_step(merged, cell));
    }
    for (guint i = 0; i < steps->len; i++) {
        const BuildStep *step = steps->pdata[i];
        BuildStep *whole = g_hash_table_lookup(by_variant, step->cell->variant);
        merge_edges(whole->needs, step->needs, step, by_variant);
        merge_edges(whole->direct, step->direct, step, by_variant);
    }
    g_ptr_array_sort(merged, compare_variant_names);
    sort_into_stages(merged);
    return merged;
}
