/* Which nodes can run a job that loads certain modules. */
#include <string.h>

#include "modulefile/modulefile.h"
#include "nodes/comparison.h"

typedef struct {
    const GPtrArray *required;
    GHashTable *chosen_levels; /* of the hierarchy, at which a required module opens the next */
    ModuleStatus worst_allowed;
    GHashTable *direct; /* the required names that some node can load with no further module */
} Demand;

static gboolean means(const char *wanted, const ClusterModule *module)
{
    return module_name_may_load(wanted, module->name);
}

static gboolean is_required(const Demand *demand, const ClusterModule *module)
{
    for (guint i = 0; i < demand->required->len; i++)
        if (means(demand->required->pdata[i], module))
            return TRUE;
    return FALSE;
}

/* With openmpi5 required, the fftw that is built for mpich does not count. */
static gboolean is_on_the_way(const Demand *demand, const ClusterModule *module)
{
    for (const ClusterModule *via = module->via; via; via = via->via)
        if (g_hash_table_contains(demand->chosen_levels, GUINT_TO_POINTER(via->level)) &&
            !is_required(demand, via))
            return FALSE;
    return TRUE;
}

static gboolean is_direct(const Demand *demand, const ClusterModule *module)
{
    return !module->via || (is_required(demand, module->via) && is_direct(demand, module->via));
}

/* A listing shows no hierarchy, so it has no say. */
static gboolean is_direct_somewhere(const Demand *demand, const GPtrArray *nodes,
                                    const char *wanted)
{
    for (guint i = 0; i < nodes->len; i++) {
        const ClusterNode *node = nodes->pdata[i];
        for (guint j = 0; !node->is_listing && j < node->holdings->len; j++) {
            const ClusterModule *module = g_array_index(node->holdings, Holding, j).module;
            if (means(wanted, module) && is_direct(demand, module))
                return TRUE;
        }
    }
    return FALSE;
}

static char *find_fault(const Demand *demand, const ClusterNode *node, const ClusterModule *module)
{
    for (; module; module = module->via) {
        const Holding *holding = cluster_node_find(node, module);
        if (holding && holding->status <= demand->worst_allowed)
            continue;
        g_autofree char *label = cluster_module_label(module);
        if (!holding)
            return g_strdup_printf("%s is missing", label);
        return g_strdup_printf("%s is %s: %.*s", label, module_status_names[holding->status],
                               (int)strcspn(holding->problem, "\n"), holding->problem);
    }
    return NULL;
}

/* A name may mean several modules. Any could be the one that loads, so all have to work. */
static char *find_refusal(const Demand *demand, const ClusterNode *node, const char *wanted)
{
    gboolean found = FALSE;
    for (guint i = 0; i < node->holdings->len; i++) {
        const Holding *holding = &g_array_index(node->holdings, Holding, i);
        const ClusterModule *module = holding->module;
        if (!means(wanted, module) || !is_on_the_way(demand, module) ||
            (holding->is_hidden && !g_str_equal(wanted, module->name)))
            continue;
        char *fault = find_fault(demand, node, module);
        if (fault)
            return fault;
        /* The parallel hdf5 does not stand in for the serial one that other nodes have. */
        found |= is_direct(demand, module) || !g_hash_table_contains(demand->direct, wanted);
    }
    return found ? NULL : g_strdup_printf("%s is missing", wanted);
}

Qualified *comparison_qualify(const Comparison *comparison, const GPtrArray *required,
                              gboolean allow_undecided)
{
    g_autoptr(GHashTable) levels = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) direct = g_hash_table_new(NULL, NULL);
    Demand demand = {required, levels, allow_undecided ? MODULE_UNDECIDED : MODULE_OK, direct};
    for (guint i = 0; i < required->len; i++)
        if (is_direct_somewhere(&demand, comparison->nodes, required->pdata[i]))
            g_hash_table_add(direct, required->pdata[i]);
    for (guint i = 0; i < comparison->cluster->modules->len; i++) {
        const ClusterModule *module = comparison->cluster->modules->pdata[i];
        if (module->opens && is_required(&demand, module))
            g_hash_table_add(levels, GUINT_TO_POINTER(module->level));
    }
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(guint));
    NodeSorter refusals = {0};
    for (guint i = 0; i < comparison->nodes->len; i++) {
        g_autofree char *refusal = NULL;
        for (guint j = 0; j < required->len && !refusal; j++)
            refusal = find_refusal(&demand, comparison->nodes->pdata[i], required->pdata[j]);
        if (refusal)
            node_sorter_add(&refusals, refusal, i);
        else
            g_array_append_val(members, i);
    }
    Qualified qualified = {host_index_list(comparison->index, members), members->len,
                           node_groups_new()};
    node_sorter_finish(&refusals, comparison->index, (NodeGroup){0}, qualified.refusals);
    return g_memdup2(&qualified, sizeof qualified);
}

void qualified_free(Qualified *qualified)
{
    g_free(qualified->nodes);
    g_ptr_array_unref(qualified->refusals);
    g_free(qualified);
}
