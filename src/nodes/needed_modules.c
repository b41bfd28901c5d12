/* Passes a fault that only a comparison shows on to the modules that need the faulty one. */
#include "nodes/cluster.h"

typedef struct {
    Holding *holding;
    ModuleStatus if_broken; /* what becomes of it when the module that it names is */
} Dependent;

static void index_needs(GHashTable *index, const char *needs, Dependent dependent)
{
    g_auto(GStrv) names = g_strsplit(needs ? needs : "", "\n", -1);
    for (char **name = names; *name; name++) {
        GArray *dependents = g_hash_table_lookup(index, *name);
        if (!dependents) {
            dependents = g_array_new(FALSE, FALSE, sizeof(Dependent));
            g_hash_table_insert(index, g_strdup(*name), dependents);
        }
        g_array_append_val(dependents, dependent);
    }
}

/* A name means the nearest such module at or above the level of the one that asks. Failing that it
 * is in a level that a load opens, and may be any. */
static gboolean may_mean(const Cluster *cluster, const ClusterNode *node,
                         const ClusterModule *asker, const ClusterModule *module)
{
    for (; asker; asker = asker->via) {
        const ClusterModule *above = asker->via ? asker->via : &cluster->top;
        const ClusterModule *found = g_hash_table_lookup(above->below, module->name);
        if (found && cluster_node_find(node, found))
            return found == module;
    }
    return TRUE;
}

static gboolean worsen(Cluster *cluster, Dependent dependent, const Holding *cause)
{
    ModuleStatus status = MIN(dependent.if_broken, cause->status);
    if (status <= dependent.holding->status)
        return FALSE;
    g_autofree char *problem = g_strdup_printf(
        "it %s %s, which is %s", dependent.if_broken == MODULE_BROKEN ? "needs" : "may need",
        cause->module->name, module_status_names[cause->status]);
    dependent.holding->status = status;
    dependent.holding->problem = g_string_chunk_insert_const(cluster->texts, problem);
    return TRUE;
}

void cluster_follow_needs(Cluster *cluster, ClusterNode *node)
{
    g_autoptr(GPtrArray) causes = g_ptr_array_new();
    for (guint i = 0; i < node->holdings->len; i++)
        if (g_array_index(node->holdings, Holding, i).lacks_programs)
            g_ptr_array_add(causes, &g_array_index(node->holdings, Holding, i));
    g_autoptr(GHashTable) index =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; causes->len && i < node->holdings->len; i++) {
        Holding *holding = &g_array_index(node->holdings, Holding, i);
        index_needs(index, holding->needs, (Dependent){holding, MODULE_BROKEN});
        index_needs(index, holding->may_need, (Dependent){holding, MODULE_UNDECIDED});
    }
    for (guint i = 0; i < causes->len; i++) {
        const Holding *cause = causes->pdata[i];
        const GArray *dependents = g_hash_table_lookup(index, cause->module->name);
        for (guint j = 0; dependents && j < dependents->len; j++) {
            Dependent dependent = g_array_index(dependents, Dependent, j);
            if (may_mean(cluster, node, dependent.holding->module, cause->module) &&
                worsen(cluster, dependent, cause))
                g_ptr_array_add(causes, dependent.holding);
        }
    }
}
