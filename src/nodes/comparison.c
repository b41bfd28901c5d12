#include "nodes/comparison.h"

#include <string.h>

#include "util/error.h"
#include "util/text.h"

#define HOW_TO_ANSWER "give it what 'ohpcgen check-modules --inventory' prints on each node"

#define MOST_PROGRAMS_NAMED 5

typedef struct {
    guint node;
    Holding *holding;
} Held;

static void group_free(gpointer data)
{
    g_free(((NodeGroup *)data)->problem);
    g_free(((NodeGroup *)data)->nodes);
    g_free(data);
}

GPtrArray *node_groups_new(void)
{
    return g_ptr_array_new_with_free_func(group_free);
}

void node_sorter_add(NodeSorter *sorter, const char *text, guint position)
{
    if (!sorter->members)
        *sorter = (NodeSorter){
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
            g_ptr_array_new()};
    GArray *members = g_hash_table_lookup(sorter->members, text);
    if (!members) {
        char *key = g_strdup(text);
        g_hash_table_insert(sorter->members, key, members = g_array_new(0, 0, sizeof(guint)));
        g_ptr_array_add(sorter->texts, key);
    }
    g_array_append_val(members, position);
}

void node_sorter_finish(NodeSorter *sorter, const HostIndex *index, NodeGroup pattern,
                        GPtrArray *groups)
{
    for (guint i = 0; sorter->texts && i < sorter->texts->len; i++) {
        pattern.problem = g_strdup(sorter->texts->pdata[i]);
        pattern.nodes =
            host_index_list(index, g_hash_table_lookup(sorter->members, pattern.problem));
        g_ptr_array_add(groups, g_memdup2(&pattern, sizeof pattern));
    }
    g_clear_pointer(&sorter->members, g_hash_table_unref);
    g_clear_pointer(&sorter->texts, g_ptr_array_unref);
}

/* For each module id, the nodes that have it: a GArray of Held. */
static GPtrArray *gather(const Cluster *cluster, const GPtrArray *holdings_by_node)
{
    GPtrArray *by_module = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    while (by_module->len < cluster->modules->len)
        g_ptr_array_add(by_module, g_array_new(FALSE, FALSE, sizeof(Held)));
    for (guint i = 0; i < holdings_by_node->len; i++) {
        GArray *holdings = holdings_by_node->pdata[i];
        for (guint j = 0; j < holdings->len; j++) {
            Held held = {i, &g_array_index(holdings, Holding, j)};
            g_array_append_val(by_module->pdata[held.holding->module->id], held);
        }
    }
    return by_module;
}

static GHashTable *split_programs(const char *programs, GHashTable *into)
{
    g_autofree char **names = g_strsplit(programs, "/", -1);
    for (char **name = names; *name; name++)
        g_hash_table_add(into, *name);
    return into;
}

static GHashTable *name_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* NULL when `programs` lacks none of `all`. */
static const char *describe_lack(Cluster *cluster, const char *programs, const GPtrArray *all)
{
    g_autoptr(GHashTable) own = split_programs(programs, name_set_new());
    guint lacking = all->len - g_hash_table_size(own);
    if (!lacking)
        return NULL;
    g_autoptr(GString) text = g_string_new("it lacks");
    for (guint i = 0, named = 0; i < all->len && named < MOST_PROGRAMS_NAMED; i++)
        if (!g_hash_table_contains(own, all->pdata[i]))
            g_string_append_printf(text, "%s %s", named++ ? "," : "", (char *)all->pdata[i]);
    if (lacking > MOST_PROGRAMS_NAMED)
        g_string_append_printf(text, " and %u more", lacking - MOST_PROGRAMS_NAMED);
    g_string_append(text, ", which it has on other nodes");
    return g_string_chunk_insert_const(cluster->texts, text->str);
}

/* A folder on PATH does not say what should be in it, but the other nodes do. */
static void compare_programs(Cluster *cluster, const GArray *holders)
{
    g_autoptr(GHashTable) lacks = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) names = name_set_new();
    for (guint i = 0; i < holders->len; i++) {
        const char *programs = g_array_index(holders, Held, i).holding->programs;
        if (programs && g_hash_table_add(lacks, (gpointer)programs))
            split_programs(programs, names);
    }
    if (g_hash_table_size(lacks) < 2)
        return;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (gpointer name = NULL; g_hash_table_iter_next(&each, &name, NULL);)
        g_ptr_array_add(all, name);
    strings_sort(all);
    g_hash_table_iter_init(&each, lacks);
    for (gpointer programs = NULL; g_hash_table_iter_next(&each, &programs, NULL);)
        g_hash_table_iter_replace(&each, (gpointer)describe_lack(cluster, programs, all));
    for (guint i = 0; i < holders->len; i++) {
        Holding *holding = g_array_index(holders, Held, i).holding;
        const char *lack = g_hash_table_lookup(lacks, holding->programs);
        if (lack && holding->status != MODULE_BROKEN) {
            holding->status = MODULE_BROKEN;
            holding->problem = lack;
            holding->lacks_programs = TRUE;
        }
    }
}

static int compare_nodes(gconstpointer a, gconstpointer b)
{
    return host_compare((*(ClusterNode *const *)a)->name, (*(ClusterNode *const *)b)->name);
}

static void sort_nodes(Comparison *comparison)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, comparison->cluster->nodes);
    for (gpointer node = NULL; g_hash_table_iter_next(&each, NULL, &node);)
        g_ptr_array_add(all, node);
    g_ptr_array_sort(all, compare_nodes);

    g_autoptr(GPtrArray) failed = g_ptr_array_new();
    NodeSorter failures = {0};
    for (guint i = 0; i < all->len; i++) {
        ClusterNode *node = all->pdata[i];
        gboolean usable = node->holdings && !node->failure;
        if (usable)
            g_ptr_array_add(comparison->nodes, node);
        else
            node_sorter_add(&failures, node->failure ? node->failure : "it gave no answer",
                            failed->len);
        g_ptr_array_add(usable ? comparison->names : failed, (gpointer)node->name);
    }
    g_autoptr(HostIndex) index = host_index_new(failed);
    node_sorter_finish(&failures, index, (NodeGroup){0}, comparison->failures);
    for (guint i = 0; i < comparison->cluster->unnamed->len; i++) {
        NodeGroup group = {NULL, NULL, g_strdup(comparison->cluster->unnamed->pdata[i]),
                           g_strdup("")};
        g_ptr_array_add(comparison->failures, g_memdup2(&group, sizeof group));
    }
    comparison->failed = failed->len + comparison->cluster->unnamed->len;
}

Comparison *comparison_new(Cluster *cluster)
{
    Comparison *comparison = g_new(Comparison, 1);
    *comparison =
        (Comparison){cluster, g_ptr_array_new(), g_ptr_array_new(), .failures = node_groups_new()};
    sort_nodes(comparison);
    comparison->index = host_index_new(comparison->names);

    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(guint));
    comparison->answered = host_index_list_others(comparison->index, listed);
    g_autoptr(GPtrArray) holdings = g_ptr_array_new();
    for (guint i = 0; i < comparison->nodes->len; i++) {
        const ClusterNode *node = comparison->nodes->pdata[i];
        g_ptr_array_add(holdings, node->holdings);
        if (node->is_listing)
            g_array_append_val(listed, i);
    }
    comparison->listed = host_index_list(comparison->index, listed);
    g_autoptr(GPtrArray) by_module = gather(cluster, holdings);
    for (guint i = 0; i < by_module->len; i++)
        compare_programs(cluster, by_module->pdata[i]);
    for (guint i = 0; i < comparison->nodes->len; i++)
        cluster_follow_needs(cluster, comparison->nodes->pdata[i]);
    return comparison;
}

void comparison_free(Comparison *comparison)
{
    g_ptr_array_unref(comparison->nodes);
    g_ptr_array_unref(comparison->names);
    host_index_free(comparison->index);
    g_free(comparison->answered);
    g_free(comparison->listed);
    g_ptr_array_unref(comparison->failures);
    g_free(comparison);
}

/* A listing shows no hierarchy and no hidden module, and only the levels that are open. So beside
 * one, an inventory is cut down to names, and to those that some listing could have shown. */
static GArray *flatten(Cluster *cluster, const ClusterNode *node, GHashTable *listed)
{
    GArray *flat = g_array_new(FALSE, FALSE, sizeof(Holding));
    for (guint i = 0; i < node->holdings->len; i++) {
        Holding holding = g_array_index(node->holdings, Holding, i);
        const char *name = holding.module->name;
        if (!g_hash_table_contains(listed, name) &&
            (holding.module->via || *name == '.' || strstr(name, "/.")))
            continue;
        holding.module = cluster_get_module(cluster, NULL, name);
        g_array_append_val(flat, holding);
    }
    holdings_settle(flat);
    return flat;
}

static GPtrArray *comparable_holdings(const Comparison *comparison)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < comparison->nodes->len; i++) {
        const ClusterNode *node = comparison->nodes->pdata[i];
        for (guint j = 0; node->is_listing && j < node->holdings->len; j++)
            g_hash_table_add(listed,
                             (gpointer)g_array_index(node->holdings, Holding, j).module->name);
    }
    GPtrArray *holdings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < comparison->nodes->len; i++) {
        const ClusterNode *node = comparison->nodes->pdata[i];
        g_ptr_array_add(holdings, *comparison->listed && !node->is_listing
                                      ? flatten(comparison->cluster, node, listed)
                                      : g_array_ref(node->holdings));
    }
    return holdings;
}

static void add_faults(const Comparison *comparison, const ClusterModule *module,
                       const GArray *holders, GPtrArray *groups)
{
    NodeSorter sorters[MODULE_BROKEN + 1] = {{0}};
    g_autoptr(GArray) present = g_array_sized_new(FALSE, FALSE, sizeof(guint), holders->len);
    for (guint i = 0; i < holders->len; i++) {
        const Held *held = &g_array_index(holders, Held, i);
        g_array_append_val(present, held->node);
        if (held->holding->status != MODULE_OK)
            node_sorter_add(&sorters[held->holding->status], held->holding->problem, held->node);
    }
    if (present->len < comparison->nodes->len) {
        NodeGroup group = {module, "missing", NULL,
                           host_index_list_others(comparison->index, present)};
        g_ptr_array_add(groups, g_memdup2(&group, sizeof group));
    }
    for (ModuleStatus status = MODULE_BROKEN; status > MODULE_OK; status--)
        node_sorter_finish(&sorters[status], comparison->index,
                           (NodeGroup){module, module_status_names[status]}, groups);
}

/* A module comes just before those that are reached through it. */
static int compare_modules(const ClusterModule *a, const ClusterModule *b)
{
    if (a == b)
        return 0;
    if (a->level != b->level) {
        int order = a->level > b->level ? compare_modules(a->via, b) : compare_modules(a, b->via);
        return order ? order : (int)a->level - (int)b->level;
    }
    return a->via == b->via ? host_compare(a->name, b->name) : compare_modules(a->via, b->via);
}

static int compare_groups(gconstpointer a, gconstpointer b)
{
    return compare_modules((*(NodeGroup *const *)a)->module, (*(NodeGroup *const *)b)->module);
}

GPtrArray *comparison_find_faults(const Comparison *comparison, guint *modules)
{
    g_autoptr(GPtrArray) holdings = comparable_holdings(comparison);
    g_autoptr(GPtrArray) by_module = gather(comparison->cluster, holdings);
    GPtrArray *groups = node_groups_new();
    *modules = 0;
    for (guint i = 0; i < by_module->len; i++) {
        const GArray *holders = by_module->pdata[i];
        *modules += holders->len > 0;
        if (holders->len)
            add_faults(comparison, comparison->cluster->modules->pdata[i], holders, groups);
    }
    g_ptr_array_sort(groups, compare_groups);
    return groups;
}

gboolean comparison_check_answered(const Comparison *comparison, GError **error)
{
    if (comparison->nodes->len)
        return TRUE;
    const NodeGroup *first = comparison->failures->len ? comparison->failures->pdata[0] : NULL;
    if (!first)
        return error_set(error, "there is no inventory or listing to read; " HOW_TO_ANSWER);
    return error_set(error, "no node gave a usable answer; %s%s%s\n" HOW_TO_ANSWER, first->nodes,
                     *first->nodes ? ": " : "", first->problem);
}
